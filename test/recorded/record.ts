/**
 * `npm run record` makes the recorded games and tours afresh. Run it only when the game is meant to
 * play, look or sound different. `npm run record -- FOLDER` takes the firmware from the Tetruino
 * that is installed there, such as a release.
 */
import { writeFileSync } from "node:fs";
import { brotliCompressSync } from "node:zlib";
import { makeGames } from "./games.ts";
import { playOnVirtualBoard } from "./on-virtual-board.ts";
import { firmwareBuiltBy } from "./other-firmware.ts";
import { GAMES_FILE, TOURS_FILE, TRANSCRIPTS_FILE } from "./recordings.ts";
import { makeTours } from "./tours.ts";
import { transcriptOf } from "./transcript.ts";

const folder = process.argv[2];
const [games, tours] = [makeGames(), makeTours()];
const transcripts = {};
for (const session of [...games, ...tours]) {
  const source = folder && firmwareBuiltBy(folder, session.config);
  transcripts[session.name] = transcriptOf(await playOnVirtualBoard(session, source));
  console.log(`${session.name}: ${transcripts[session.name].frames.length} frames`);
}

const oneToALine = (list: object[]) =>
  `[\n${list.map((item) => JSON.stringify(item)).join(",\n")}\n]\n`;
writeFileSync(GAMES_FILE, oneToALine(games));
writeFileSync(TOURS_FILE, oneToALine(tours));
writeFileSync(TRANSCRIPTS_FILE, brotliCompressSync(JSON.stringify(transcripts)));
