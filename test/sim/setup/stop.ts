/** Jest's global teardown for this folder: undoes what start.ts did, in reverse. */
export default async function stop() {
  for (const cleanUp of globalThis.simulatorCleanUps.toReversed()) await cleanUp();
}
