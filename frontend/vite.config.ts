import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react()],
  build: { outDir: "../docsep_app/site", emptyOutDir: true, chunkSizeWarningLimit: 900 },
  // The server's own front page is what sets the CSRF cookie, so visit it once before `npm run dev`.
  server: { host: "127.0.0.1", proxy: { "/api": { target: "http://127.0.0.1:8000" } } },
});
