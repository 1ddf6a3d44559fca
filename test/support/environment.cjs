const { runInContext } = require("node:vm");
const { TestEnvironment } = require("jest-environment-node");

const BUILT_INS = `Array ArrayBuffer BigInt Boolean Buffer DataView Error Float32Array Float64Array
  Function Int8Array Int16Array Int32Array JSON Map Math Number Object Promise Proxy Reflect RegExp
  Set String Symbol Uint8Array Uint16Array Uint32Array WeakMap WeakSet isFinite isNaN parseFloat
  parseInt`.split(/\s+/);

/** This outlasts a suite: see remember-builds.cjs. */
const recentBuilds = new Map();

/**
 * Jest's Node environment, with fast built-ins. In its sandbox, each use of a global such as `Math`
 * goes through an interceptor and a proxy. A top-level constant of the same name is found at once.
 */
module.exports = class extends TestEnvironment {
  async setup() {
    await super.setup();
    this.global.recentBuilds = recentBuilds;
    runInContext(`const { ${BUILT_INS} } = globalThis;`, this.getVmContext());
  }
};
