export default async function* (load) {
  const rx = (await load("src/index.js")).default;
  const collect = (observable) => rx.lastValueFrom(observable.pipe(rx.toArray()));
  const tree = (n) => (n < 40 ? rx.of(2 * n, 2 * n + 1) : rx.EMPTY);
  const failing = rx.concat(
    rx.of(1, 2),
    rx.throwError(() => "failure"),
  );
  const recovered = rx.catchError((error) => rx.of(error));
  const pipelines = {
    expand: rx.of(1).pipe(rx.expand(tree, 2)),
    concat: rx.range(1, 50).pipe(rx.concatMap(tree)),
    merge: rx.range(1, 50).pipe(rx.mergeMap((n) => rx.scheduled(tree(n), rx.asapScheduler), 3)),
    retry: failing.pipe(rx.retry(3), recovered),
    retryWhen: failing.pipe(rx.retryWhen(rx.take(2))),
    repeat: rx.of(1, 2).pipe(rx.repeat(4)),
    repeatWhen: rx.of(1, 2).pipe(rx.repeatWhen(rx.take(2))),
    resume: rx.onErrorResumeNext(failing, failing, rx.of(3)),
    windows: rx.range(1, 30).pipe(rx.windowCount(4, 3), rx.mergeMap(rx.toArray())),
    zip: rx.zip(rx.range(1, 9), rx.from("abcdefgh")).pipe(rx.observeOn(rx.queueScheduler), rx.shareReplay(2)),
  };
  for (const [label, pipeline] of Object.entries(pipelines)) yield [label, await collect(pipeline)];
}
