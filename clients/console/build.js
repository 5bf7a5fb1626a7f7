// Bundles the console into the Python package that serves it, or into the folder that is given.

import { copyFileSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const here = import.meta.dirname;
const outdir = resolve(
  process.argv[2] ?? join(here, "../../services/affray_services/admin/console/static"),
);
const preact = dirname(fileURLToPath(import.meta.resolve("preact/package.json")));
const licence = readFileSync(join(preact, "LICENSE"), "utf8");

await build({
  absWorkingDir: here,
  entryPoints: ["src/main.tsx", "src/styles/console.css"],
  entryNames: "[name]",
  outdir,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2023",
  banner: { js: "// Built from clients/console by `npm run build`. Don't edit." },
  footer: { js: `/* Includes Preact.\n\n${licence}*/` },
  logLevel: "warning",
});
for (const name of ["index.html", "icon.svg"])
  copyFileSync(join(here, "src", name), join(outdir, name));
