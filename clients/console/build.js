// Bundles the console into the Python package that serves it, or into the folder that is given.

import { copyFileSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "esbuild";

const here = import.meta.dirname;
const outdir = resolve(
  process.argv[2] ?? join(here, "../../services/affray_services/admin/console/static"),
);

function credit(name, folder) {
  const licence = readFileSync(join(here, "../node_modules", folder, "LICENSE"), "utf8");
  return `/* Includes ${name}.\n\n${licence}*/`;
}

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
  footer: { js: `${credit("Preact", "preact")}\n${credit("idb", "idb")}` },
  logLevel: "warning",
});
for (const name of ["index.html", "icon.svg"])
  copyFileSync(join(here, "src", name), join(outdir, name));
