// Bundles src/ into dist/, which CMake embeds in the program. With --check it only says whether dist/ is current.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

/** @param {string} path */
const read = (path) => readFileSync(path, "utf8");

/** @param {string} entry */
function bundle(entry) {
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: "es2022",
    lineLimit: 500,
    legalComments: "none",
    write: false,
  });
  return outputFiles.map((file) => file.text).join("");
}

// The notices go into the page too, since each page that a user passes on is a copy of these libraries.
const licences = ["three", "uplot"]
  .map((name) => `${name}\n\n${read(`node_modules/${name}/LICENSE`).trim()}\n`)
  .join("\n");
const page = read("src/page.html")
  .replace("{{licences}}", () => licences)
  .replace("/* style */", () => bundle("src/style.css"))
  .replace("/* script */", () => bundle("src/main.ts"));

mkdirSync("dist", { recursive: true });
for (const [path, text] of Object.entries({ "dist/page.html": page, "dist/LICENSES.txt": licences })) {
  if (!process.argv.includes("--check")) {
    writeFileSync(path, text);
  } else if (read(path) !== text) {
    console.error(`viewer/${path} does not match its source: run tools/check-viewer --update`);
    process.exitCode = 1;
  }
}
