/** Fix on save as an editor does it: one long-lived `ESLint`, which is given text that is not on disk yet. */
export function openEditor(project, overrideConfig) {
  const { ESLint } = project.require("eslint");
  const eslint = new ESLint({ cwd: project.directory, fix: true, overrideConfig });
  return async function save(filePath, text) {
    const [{ output = text, messages }] = await eslint.lintText(text, { filePath });
    return { output, messages };
  };
}
