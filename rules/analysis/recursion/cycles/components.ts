interface Visit<Vertex> {
  readonly vertex: Vertex;
  readonly index: number;
  readonly successors: readonly Vertex[];
  readonly parent: Visit<Vertex> | undefined;
  /** How many successors have been followed. */
  followed: number;
  lowest: number;
  component: Vertex[] | undefined;
}

/**
 * Tarjan's strongly connected components, on demand: the result gives the vertices that lie on a cycle with a vertex,
 * itself included, as one shared array. It explores only what that vertex reaches, and nothing twice.
 */
export function componentFinder<Vertex extends object>(
  successorsOf: (vertex: Vertex) => readonly Vertex[],
): (vertex: Vertex) => readonly Vertex[] {
  const visits = new Map<Vertex, Visit<Vertex>>();
  const open: Visit<Vertex>[] = [];

  function enter(vertex: Vertex, parent?: Visit<Vertex>): Visit<Vertex> {
    const index = visits.size;
    const successors = successorsOf(vertex);
    const visit = { vertex, index, successors, parent, followed: 0, lowest: index, component: undefined };
    visits.set(vertex, visit);
    open.push(visit);
    return visit;
  }

  function close(root: Visit<Vertex>): void {
    const component: Vertex[] = [];
    for (let visit = open.pop(); visit; visit = visit === root ? undefined : open.pop()) {
      visit.component = component;
      component.push(visit.vertex);
    }
  }

  return (start) => {
    const first = visits.get(start) ?? enter(start);
    for (let visit = first.component ? undefined : first; visit;) {
      const successor = visit.successors[visit.followed++];
      if (successor) {
        const known = visits.get(successor);
        if (!known) visit = enter(successor, visit);
        else if (!known.component) visit.lowest = Math.min(visit.lowest, known.index);
      } else {
        if (visit.lowest === visit.index) close(visit);
        else if (visit.parent) visit.parent.lowest = Math.min(visit.parent.lowest, visit.lowest);
        visit = visit.parent;
      }
    }
    return first.component ?? [];
  };
}
