import { format, resolveConfig } from "prettier";

export default {
  configEmoji: [["stack-safe", "🥞"]],
  postprocess: async (content, path) => format(content, { ...(await resolveConfig(path)), parser: "markdown" }),
};
