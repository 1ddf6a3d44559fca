import type { Variable } from "eslint-scope";
import type * as ES from "estree";
import { isFunction, isLoop, propertyName } from "../../tree/nodes.ts";
import { type Bundle, contains, isCall, nameIn, startOf } from "../analysis/bundle.ts";
import { iteratesAtOnce } from "../analysis/flow.ts";
import type { Rule } from "../analysis/rule.ts";

/** Closures, blocks and classes, where Espruino binds names differently. */
export const SCOPE_RULES: Rule[] = [
  {
    name: "loop-closure",
    message:
      "On Espruino all turns of a loop share its variable, so this closure sees the last value. Copy it to a const in the loop's body, and use the copy.",
    find: (bundle) =>
      bundle.variables
        .filter(({ scope }) => scope.type === "for")
        .flatMap((variable) =>
          capturesOf(variable, bundle, (closure) => !isUsedAtOnce(closure, bundle)),
        ),
  },
  {
    name: "closure-before-let",
    message:
      "On Espruino a closure made before its block's first let or const cannot see that block's names. Declare them above the closure.",
    find: (bundle) =>
      bundle.variables
        .filter(({ scope }) => scope.type === "block")
        .flatMap((variable) => {
          const opensAt = startOf(variable.scope.variables[0].identifiers[0]);
          return capturesOf(variable, bundle, (closure) => startOf(closure) < opensAt);
        }),
  },
  {
    name: "const-in-case",
    message:
      "On Espruino this const outlives the switch, and the loop's next turn throws. Put braces round the body of the case.",
    find: (bundle) =>
      bundle.all("VariableDeclaration").filter((declaration) => {
        const around = bundle.ancestorsOf(declaration);
        if (declaration.kind !== "const" || around[0].type !== "SwitchCase") return false;
        const nearest = around.find((node) => isLoop(node) || node.type === "BlockStatement");
        return nearest && isLoop(nearest);
      }),
  },
  {
    name: "arguments-length",
    message:
      "On Espruino arguments.length is never less than the number of parameters. Compare the parameter with undefined.",
    find: (bundle) =>
      bundle.all("MemberExpression").filter((member) => {
        const variable = bundle.variableOf(member.object);
        if (variable?.name !== "arguments" || propertyName(member) !== "length") return false;
        const owner = variable.scope.block;
        return isFunction(owner) && owner.params.length > 0;
      }),
  },
  {
    name: "class-names-itself",
    message:
      "Espruino does not bind a class's name inside the class. Move this use to a function outside it.",
    find: (bundle) =>
      bundle.variables
        .filter(({ scope }) => scope.block.type === "ClassExpression")
        .flatMap((variable) => variable.references.map(nameIn)),
  },
  {
    name: "inherited-super",
    message:
      "On Espruino super.method() recurses without end once its class is itself extended. Keep to two levels of class, or call a shared function.",
    find: (bundle, flow) => {
      const extended = allClasses(bundle).flatMap(({ superClass }) =>
        superClass ? flow.originsOf(superClass) : [],
      );
      return bundle.all("Super").filter((node) => {
        const around = bundle.ancestorsOf(node);
        const owner = around.find((outer) => "superClass" in outer);
        return around[0].type === "MemberExpression" && owner && extended.includes(owner);
      });
    },
  },
  {
    name: "extends-error",
    message:
      "On Espruino a class that extends Error loses its message and is not an Error. Throw new Error(message).",
    find: (bundle) =>
      allClasses(bundle).flatMap(({ superClass }) =>
        superClass && bundle.builtInName(superClass)?.endsWith("Error") ? [superClass] : [],
      ),
  },
];

function allClasses(bundle: Bundle): ES.Class[] {
  return bundle.all("ClassDeclaration", "ClassExpression");
}

/** The uses of `variable` from inside a closure that `isAtRisk` picks. */
function capturesOf(
  variable: Variable,
  bundle: Bundle,
  isAtRisk: (closure: ES.Function) => boolean,
): ES.Node[] {
  return variable.references.map(nameIn).filter((use) =>
    bundle
      .ancestorsOf(use)
      .filter(isFunction)
      .some((closure) => !contains(closure, variable.scope.block) && isAtRisk(closure)),
  );
}

function isUsedAtOnce(closure: ES.Function, bundle: Bundle): boolean {
  const parent = bundle.parentOf(closure);
  return isCall(parent) && (parent.callee === closure || iteratesAtOnce(parent));
}
