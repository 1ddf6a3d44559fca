// Each test file loads its own esbuild, whose process and thread would otherwise outlast the file.
afterAll(() => require("esbuild").stop());
