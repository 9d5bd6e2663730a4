import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses, so that any folder of any host can serve the site.
  base: "./",
  worker: { format: "es" },
  preview: { host: "127.0.0.1" },
  // The gallery takes mazes from the repository's examples.
  server: { host: "127.0.0.1", fs: { allow: [".", "../examples"] } },
});
