import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { packagePath } from "../../tools/node/paths.ts";

const docs = readdirSync(packagePath("docs")).filter((name) => name.endsWith(".md"));
const read = (path) => readFileSync(path, "utf8");
const anchorsOf = (path) =>
  [...read(path).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test.each(["README.md", ...docs.map((name) => `docs/${name}`)])(
  "every link in %s leads somewhere",
  (page) => {
    const path = packagePath(page);
    const broken = [...read(path).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].filter(
      ([, file, anchor]) => {
        const target = file ? join(dirname(path), file) : path;
        return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
      },
    );
    expect(broken.map(([link]) => link)).toEqual([]);
  },
);

test("the README lists every page", () => {
  expect(docs.filter((name) => !read(packagePath("README.md")).includes(`docs/${name}`))).toEqual(
    [],
  );
});
