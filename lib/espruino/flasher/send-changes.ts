/**
 * A change of settings leaves most of a program as it was, though moved. A board copies its own flash
 * several times as fast as it takes bytes in, so only what it lacks is sent, as rsync would.
 */
import { crc32, fromBase64 } from "../../common/bytes.ts";
import { CHUNK_BYTES, type Memory, type OnProgress, partOf, roundUp, send } from "./memory.ts";
import type { Repl } from "./repl.ts";

const BLOCK_BYTES = CHUNK_BYTES;
/** A change of features leaves no block as it was, which a sample of them shows sooner than all do. */
const SAMPLE_EVERY = 9;
/** Each turn of a loop costs a board as much as copying 900 bytes does. */
const COPIED_BYTES = 4 * CHUNK_BYTES;
/** No two writes may share a word of flash. */
const WORD_BYTES = 8;

/** The new bytes from `start` up to `end` are in the old program too, `shift` bytes further on. */
interface Run {
  start: number;
  end: number;
  shift: number;
}

/** The CRC-32 of one whole block in `every`. A board is slow to print numbers, so they come as bytes. */
async function sumsOfBlocks(repl: Repl, old: Memory, every = 1): Promise<Uint32Array> {
  const count = Math.ceil(Math.floor(old.bytes / BLOCK_BYTES) / every);
  const block = old.slice(`n*${every * BLOCK_BYTES}`, BLOCK_BYTES);
  const sums = await repl.evaluate<string>(
    `btoa(new Uint32Array(${count}).map(function(_,n){return E.CRC32(${block})}).buffer)`,
  );
  return new Uint32Array(Uint8Array.from(fromBase64(sums)).buffer);
}

function runsIn(bytes: Uint8Array, sums: Uint32Array): Run[] {
  const runs: Run[] = [];
  for (let start = 0; start + BLOCK_BYTES <= bytes.length; ) {
    const end = start + BLOCK_BYTES;
    const block = sums.indexOf(crc32(bytes.subarray(start, end)));
    const shift = block * BLOCK_BYTES - start;
    const last = runs.at(-1);
    if (block >= 0 && last?.end === start && last.shift === shift) last.end = end;
    else if (block >= 0) runs.push({ start, end, shift });
    start = block >= 0 ? end : start + 1;
  }
  // A block that matched by chance would leave the whole program's CRC right too, unless cut short.
  return runs.map(({ start, end, shift }) => ({
    start: roundUp(start, WORD_BYTES),
    end: end - WORD_BYTES - (end % WORD_BYTES),
    shift,
  }));
}

function copy(repl: Repl, old: Memory, memory: Memory, { start, end, shift }: Run): Promise<void> {
  const length = `n=Math.min(${COPIED_BYTES},${end}-o)`;
  return repl.evaluate(
    `(function(o,n,d){for(;o<${end};o+=n)(d=${old.slice(`(o+${shift})`, length)})===` +
      `${memory.slice("o", "n")}||${memory.write("o", "d")}})(${start})`,
  );
}

/** Does as `send` does. Blocks are known only by their sums, so the caller has to check the whole. */
export async function sendChanges(
  repl: Repl,
  memory: Memory,
  bytes: Uint8Array,
  old: Memory,
  onProgress: OnProgress,
): Promise<void> {
  onProgress(0);
  const isAlike = runsIn(bytes, await sumsOfBlocks(repl, old, SAMPLE_EVERY)).length > 0;
  const runs = isAlike ? runsIn(bytes, await sumsOfBlocks(repl, old)) : [];
  const sendPart = (start: number, end: number): Promise<void> =>
    send(repl, partOf(memory, start, end - start), bytes.subarray(start, end), (done) =>
      onProgress((start + done * (end - start)) / bytes.length),
    );

  let written = 0;
  for (const run of runs) {
    await sendPart(written, run.start);
    onProgress(run.start / bytes.length);
    await copy(repl, old, memory, run);
    written = run.end;
  }
  await sendPart(written, bytes.length);
}
