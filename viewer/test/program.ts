import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const folder = mkdtempSync(join(tmpdir(), "pmsim viewer é-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

export const scratchPath = (name: string) => join(folder, name);
export const example = (name: string) => resolve("../scenarios", name);

/** One of the real maps and their cases, which are not the project's. A test that needs it is skipped without it. */
export function external(name: string): { path: string; skip: string | false } {
  const path = resolve(process.env.PMSIM_EXTERNAL_DATA ?? "../../shared", name);
  return { path, skip: !existsSync(path) && `the external data has no ${name}` };
}

/** Runs the program in a scratch folder, and returns its standard output. */
export function pmsim(...words: string[]): string {
  const program = process.env.PMSIM;
  if (!program) throw new Error("PMSIM must name the program; tools/check-viewer sets it");
  return execFileSync(program, words, { cwd: folder, encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });
}

/** The first line of what diff says of two files that differ. */
export function verdictOfDiff(...files: string[]): string {
  const { stdout, status } = spawnSync(process.env.PMSIM ?? "", ["diff", ...files], { cwd: folder, encoding: "utf8" });
  if (status !== 1) throw new Error(`diff found no difference: ${stdout}`);
  return stdout.split("\n")[0] ?? "";
}

/** Returns the file's name. */
export function write(name: string, content: string | object): string {
  writeFileSync(scratchPath(name), typeof content === "string" ? content : JSON.stringify(content));
  return name;
}

export type Row = Record<string, string>;

/** The rows that a command writes, with each cell as the page should show it. */
export function rowsOf(...words: string[]): Row[] {
  const text = (cell: unknown) =>
    Array.isArray(cell) ? cell.join("|") : typeof cell === "string" ? cell : cell === null ? "" : JSON.stringify(cell);
  return (
    pmsim(...words, "--format", "jsonl")
      .trim()
      .split("\n")
      // As strings, numbers keep their digits.
      .map((line) => line.replaceAll(/(?<=": )-?\d[\d.e+-]*/g, '"$&"'))
      .map((line) =>
        Object.fromEntries(Object.entries(JSON.parse(line) as object).map(([name, cell]) => [name, text(cell)])),
      )
  );
}

export const floor = { name: "floor", mins: [-4096, -4096, -16], maxs: [4096, 4096, 0] };

/** Two seconds of running, with two jumps. */
export const hops = {
  description: "Two hops",
  brushes: [floor],
  player: { feet: [0, 0, 0] },
  usercmds: [
    { seconds: 0.3, keys: ["forward"] },
    {
      repeat: 2,
      usercmds: [
        { seconds: 0.05, keys: ["jump"] },
        { seconds: 0.8, keys: ["moveleft"], yaw_step: 0.5 },
      ],
    },
  ],
};
