/** Turns a function's syntax into steps, and refuses all that is outside the native subset. */
import type * as ES from "estree";
import { turnCount } from "../passes/unroll.ts";
import type { Tags } from "../stages/tags.ts";
import { isFunction, parameterNames, propertyName, soleExpression } from "../tree/nodes.ts";
import { arrayOf, BOOLEAN, functionOf, Kind, NUMBER, RECORD } from "./kinds.ts";
import { LENGTH_SHIFT, STAND_INS } from "./library.ts";
import {
  NOTHING,
  number,
  type Place,
  type Routine,
  type Slot,
  type Step,
  sequence,
} from "./program.ts";
import { refuse, sourceName } from "./refusal.ts";
import type { Value } from "./statics.ts";
import { remembered, type Unit } from "./unit.ts";

/**
 * What is done with a result, which decides where 32 bits agree with JavaScript. Its "bits" are cut
 * to 32 at once, as by `| 0`; a "term" is part of a sum that then is.
 */
type Use = "value" | "test" | "effect" | "bits" | "term";
type Typed<Result = Step> = [Result, Kind];

const BITWISE = /^(&|\||\^|<<|>>|>>>)$/;
/** One register carries the function that is called through a value, or the call out's number. */
const MOST_PASSED_ON = 3;

const ADVICE: Record<string, string> = {
  SwitchStatement: "use if and else in place of switch",
  ForOfStatement: "count through the array with an index",
  ObjectExpression: "native code makes no objects: make the record once, at start-up",
  NewExpression: "native code makes no objects: make it once, at start-up",
  ArrowFunctionExpression: "native code makes no closures: declare the function outside this one",
  Literal:
    "native code has no text and no null: pass numbers, or move this out of the @native code",
};

export class Lowering {
  private readonly locals = new Map<string, Slot>();
  /** The library treats arrays as numbers, and serves every kind of them. */
  private readonly isLibrary: boolean;

  constructor(
    private readonly unit: Unit,
    private readonly tags: Tags,
    private readonly routine: Routine,
  ) {
    this.isLibrary = unit.library.has(routine.name);
  }

  lowerFunction(): void {
    const { source, parameters } = this.routine;
    parameterNames(source).forEach((name, i) => {
      if (!name) refuse(source.params[i], "give each parameter a plain name");
      this.local(name, parameters[i]);
    });
    const { body } = source;
    this.routine.body =
      body.type === "BlockStatement" ? this.statement(body) : this.returning(body);
  }

  private local(name = `${this.locals.size}`, kind = new Kind()): Place & { is: "local" } {
    const local = remembered(this.locals, name, () => ({ kind, uses: 0 }));
    if (!local.uses++) this.routine.locals.push(local);
    return { is: "local", local };
  }

  private outside(node: ES.Node): never {
    refuse(
      node,
      ADVICE[node.type] ?? "native code cannot do this: move it out of the @native code",
    );
  }

  /** Lowers an expression that has to be of a certain kind. */
  private as(kind: Kind, node: ES.Node, use: Use = "value"): Step {
    const [step, found] = this.expression(node, use);
    if (!this.isLibrary) kind.join(found, node);
    return step;
  }

  private step(node: ES.Node | null | undefined, use: Use): Step {
    if (!node) return NOTHING;
    const [step, kind] = this.expression(node, use);
    if (use !== "effect") kind.lookAt();
    return step;
  }

  private returning(node?: ES.Node | null): Step {
    return { is: "return", value: node ? this.as(this.routine.result, node) : NOTHING };
  }

  private statement(node?: ES.Node | null): Step {
    if (!node || node.type === "EmptyStatement") return NOTHING;
    switch (node.type) {
      case "BlockStatement":
        return sequence(...node.body.map((inner) => this.statement(inner)));
      case "VariableDeclaration":
        return sequence(...node.declarations.map((inner) => this.statement(inner)));
      case "VariableDeclarator": {
        const place = node.id.type === "Identifier" ? this.local(node.id.name) : this.outside(node);
        return {
          is: "assign",
          place,
          value: node.init ? this.as(place.local.kind, node.init) : number(0),
        };
      }
      case "IfStatement": {
        const test = this.step(node.test, "test");
        return {
          is: "choice",
          test,
          yes: this.statement(node.consequent),
          no: this.statement(node.alternate),
        };
      }
      case "ForStatement":
      case "WhileStatement":
      case "DoWhileStatement": {
        const { init, update } = node as ES.ForStatement;
        return sequence(this.statement(init), {
          is: "loop",
          test: node.test ? this.step(node.test, "test") : number(1),
          body: this.statement(node.body),
          update: this.step(update, "effect"),
          testsFirst: node.type !== "DoWhileStatement",
        });
      }
      case "BreakStatement":
      case "ContinueStatement":
        return { is: node.type === "BreakStatement" ? "break" : "continue" };
      case "ReturnStatement":
        return this.returning(node.argument);
      default:
        return this.step(node.type === "ExpressionStatement" ? node.expression : node, "effect");
    }
  }

  private known(node: ES.Node): Value {
    const isLocal = node.type === "Identifier" && this.locals.has(node.name);
    return isLocal ? { is: "unknown", node } : this.unit.statics.valueOf(node);
  }

  private constant(value: Value, node: ES.Node, use: Use): Typed {
    if (value.is === "scalar" && typeof value.value === "number" && use === "bits") {
      return [number(value.value | 0), NUMBER];
    }
    const kind = this.unit.kindOf(value, node);
    if (value.is === "scalar") return [number(Number(value.value ?? 0) | 0), kind];
    if (value.is === "record") return [{ is: "record", record: value }, kind];
    const word = this.unit.constant(value, node);
    word.uses++;
    return [{ is: "word", word }, kind];
  }

  private expression(node: ES.Node, use: Use): Typed {
    const value = this.known(node);
    const isVariable = value.is === "builtIn" && this.isLibrary;
    if (value.is !== "unknown" && !isVariable) return this.constant(value, node, use);
    switch (node.type) {
      case "Identifier":
      case "MemberExpression":
        if (propertyName(node) !== "length") return this.place(node, use);
        return [this.lengthOf((node as ES.MemberExpression).object), NUMBER];
      case "SequenceExpression": {
        const first = node.expressions.slice(0, -1).map((inner) => this.step(inner, "effect"));
        const [last, kind] = this.expression(node.expressions.at(-1) as ES.Node, use);
        return [sequence(...first, last), kind];
      }
      case "ConditionalExpression": {
        const test = this.step(node.test, "test");
        const [[yes, no], kind] = this.either([node.consequent, node.alternate], use);
        return [{ is: "choice", test, yes, no }, kind];
      }
      case "LogicalExpression": {
        const isValue = use !== "test" && use !== "effect";
        const [[left, right], kind] = isValue
          ? this.either([node.left, node.right], "value")
          : [[this.step(node.left, "test"), this.step(node.right, use)], BOOLEAN];
        kind.lookAt();
        return [{ is: "logical", operator: node.operator, left, right }, kind];
      }
      case "UnaryExpression":
        return this.unary(node, use);
      case "BinaryExpression":
        return /^([<>]=?|[=!]==?)$/.test(node.operator)
          ? [this.comparison(node), BOOLEAN]
          : [
              this.arithmetic(
                node,
                node.operator,
                (as) => this.as(NUMBER, node.left, as),
                node.right,
                use,
              ),
              NUMBER,
            ];
      case "AssignmentExpression":
      case "UpdateExpression":
        return this.assignment(node, use);
      case "CallExpression":
        return this.call(node, use);
      default:
        return this.outside(node);
    }
  }

  private either(nodes: ES.Node[], use: Use): Typed<Step[]> {
    const kind = new Kind();
    const isValue = use !== "test" && use !== "effect";
    return [nodes.map((node) => (isValue ? this.as(kind, node, use) : this.step(node, use))), kind];
  }

  private lengthOf(array: ES.Node): Step {
    const left = this.as(arrayOf(new Kind()), array);
    return { is: "operate", operator: ">>>", left, right: number(LENGTH_SHIFT), wraps: true };
  }

  private place(node: ES.Node, use: Use): Typed<Place> {
    if (node.type === "Identifier") {
      if (this.locals.has(node.name) || !this.unit.tree.isGlobal(node.name)) {
        const place = this.local(node.name);
        return [place, place.local.kind];
      }
      const word = this.unit.global(node.name);
      word.uses++;
      return [{ is: "word", word }, word.kind];
    }
    if (node.type !== "MemberExpression") return this.outside(node);
    const name = propertyName(node);
    if (name) {
      const record = this.as(RECORD, node.object);
      const field = this.unit.field(name, node);
      field.uses++;
      return [{ is: "field", record, name }, field.kind];
    }
    const element = new Kind();
    const array = this.written(node.object, arrayOf(element), use === "effect");
    const isLenient = use === "bits" || use === "test";
    return [{ is: "element", array, index: this.as(NUMBER, node.property), isLenient }, element];
  }

  private written(array: ES.Node, kind: Kind, isWritten: boolean): Step {
    this.unit.lateChecks.push(() => {
      if (isWritten && kind.form?.is === "array" && kind.form.isPlain) {
        refuse(array, "native code cannot change a plain array: use a typed one");
      }
    });
    return this.as(kind, array);
  }

  private unary(node: ES.UnaryExpression, use: Use): Typed {
    const { operator, argument } = node;
    if (operator === "!") return [{ is: "not", operand: this.step(argument, "test") }, BOOLEAN];
    if (operator === "+") return [this.step(argument, "value"), NUMBER];
    if (operator === "void")
      return [sequence(this.step(argument, "effect"), number(0)), new Kind()];
    if (operator !== "-" && operator !== "~") return this.outside(node);
    const [binary, left] = operator === "-" ? ["-", 0] : ["^", -1];
    return [this.arithmetic(node, binary, () => number(left), argument, use), NUMBER];
  }

  private comparison(node: ES.BinaryExpression): Step {
    const kind = /^[<>]/.test(node.operator) ? NUMBER : new Kind();
    kind.lookAt();
    const [left, right] = [node.left, node.right].map((side) => {
      const value = this.known(side);
      const step = this.as(kind, side);
      this.unit.lateChecks.push(() => {
        const isAbsent = value.is === "scalar" && value.value === undefined;
        if (isAbsent || (step.is === "field" && this.unit.isOptional(step.name))) {
          refuse(node, "native code holds undefined as 0: test the value itself, as in if (value)");
        }
      });
      return step;
    });
    return { is: "compare", operator: node.operator.slice(0, 2), left, right };
  }

  private arithmetic(
    node: ES.Node,
    operator: string,
    leftAs: (use: Use) => Step,
    rightNode: ES.Node,
    use: Use,
  ): Step {
    const wraps = use === "bits" || use === "term";
    if (!BITWISE.test(operator) && !/^[-+*/%]$/.test(operator)) this.outside(node);
    if (operator === "/" && use !== "bits")
      refuse(node, "a quotient may have a fraction: write (a / b) | 0");
    const operandUse = BITWISE.test(operator)
      ? "bits"
      : wraps && /[+-]/.test(operator)
        ? "term"
        : "value";
    const [left, right] = [leftAs(operandUse), this.as(NUMBER, rightNode, operandUse)];
    if (operator !== "%") return { is: "operate", operator, left, right, wraps };
    return { is: "call", target: this.unit.routine("remainder").label, given: [left, right] };
  }

  private assignment(node: ES.AssignmentExpression | ES.UpdateExpression, use: Use): Typed {
    const isUpdate = node.type === "UpdateExpression";
    const [found, kind] = this.place(isUpdate ? node.argument : node.left, "effect");
    // A typed array keeps only the low bits of what it is given.
    const valueUse = found.is === "element" && use === "effect" ? "bits" : "value";
    if (node.operator === "=") {
      return [{ is: "assign", place: found, value: this.as(kind, node.right, valueUse) }, kind];
    }

    // The place is read and then written, but what leads to it must be worked out only once.
    const before: Step[] = [];
    const once = (value: Step): Step => {
      if (/number|record/.test(value.is)) return value;
      const place = this.local();
      before.push({ is: "assign", place, value });
      return place;
    };
    const place = { ...found };
    if (place.is === "field") place.record = once(place.record);
    if (place.is === "element") [place.array, place.index] = [once(place.array), once(place.index)];
    const old = isUpdate && !node.prefix && use !== "effect" ? once(place) : undefined;
    const operator = isUpdate ? node.operator[0] : node.operator.slice(0, -1);
    const right = isUpdate ? ({ type: "Literal", value: 1 } as const) : node.right;
    if (!this.isLibrary) kind.join(NUMBER, node);
    const value = this.arithmetic(node, operator, () => old ?? place, right, valueUse);
    return [sequence(...before, { is: "assign", place, value }, ...(old ? [old] : [])), NUMBER];
  }

  private call(node: ES.SimpleCallExpression, use: Use): Typed {
    const { callee } = node;
    const target = this.known(callee);
    const name = target.is === "function" || target.is === "builtIn" ? target.name : "";
    if (this.isLibrary && name === "fail")
      return [{ is: "call", target: this.unit.failure, given: [] }, NUMBER];
    if (this.tags.unroll.has(name)) return [this.loop(node, name), NUMBER];
    if (this.unit.nativeNames.has(name) || (this.isLibrary && name))
      return this.direct(this.unit.routine(name), node);
    const key = `${name || propertyName(callee)}/${node.arguments.length}`;
    if (key in STAND_INS)
      return this.builtIn(
        STAND_INS[key],
        name ? [] : [(callee as ES.MemberExpression).object],
        node,
        use,
      );
    if (name.startsWith("Math."))
      refuse(node, "of Math, native code has only min and max of two numbers");

    const isJavaScript = !!name || this.unit.tree.isFixedGlobal(callee);
    const constants = node.arguments.map((argument) =>
      isJavaScript && this.staysInJavaScript(argument) ? (argument as ES.Expression) : undefined,
    );
    const passed = node.arguments.filter((_, i) => !constants[i]);
    if (passed.length > MOST_PASSED_ON)
      refuse(node, `this call can pass only ${MOST_PASSED_ON} arguments`);
    const [kinds, result] = [passed.map(() => new Kind()), new Kind()];
    const kind = functionOf(kinds, result);
    const callOut = isJavaScript && this.unit.callOut(callee as ES.Expression, constants);
    if (callOut) callOut.kind.join(kind, node);
    const destination = callOut ? callOut.label : this.as(kind, callee);
    const given = passed.map((argument, i) => this.as(kinds[i], argument));
    // A function that is called through a value may take more arguments than this call gives.
    this.unit.lateChecks.push(() => {
      while (kind.form?.is === "function" && given.length < kind.form.parameters.length)
        given.push(number(0));
      if (given.length > MOST_PASSED_ON)
        refuse(node, `this call can pass only ${MOST_PASSED_ON} arguments`);
    });
    return [{ is: "call", target: destination, given }, result];
  }

  /** Text, a function or an array that is named in a call out never has to cross over. */
  private staysInJavaScript(argument: ES.Node): boolean {
    const { tree, nativeNames } = this.unit;
    if (!tree.isFixedGlobal(argument)) return (argument as ES.Node).type === "Literal";
    if (nativeNames.has(argument.name)) this.unit.routine(argument.name);
    const value = this.known(argument);
    return value.is === "unknown" ? value.node.type === "Literal" : value.is !== "record";
  }

  private direct(
    { label, name, parameters, result }: Routine,
    node: ES.SimpleCallExpression,
  ): Typed {
    if (node.arguments.length > parameters.length)
      refuse(node, `${sourceName(name)} takes fewer arguments`);
    const given = parameters.map((kind, i) =>
      node.arguments[i] ? this.as(kind, node.arguments[i]) : number(0),
    );
    return [{ is: "call", target: label, given }, result];
  }

  private builtIn(
    standIn: (typeof STAND_INS)[string],
    owner: ES.Node[],
    node: ES.SimpleCallExpression,
    use: Use,
  ): Typed {
    const { name, takes, writes } = standIn;
    if (writes !== undefined && use !== "effect")
      refuse(node, `make this call a statement of its own`);
    const nodes = [...owner, ...node.arguments];
    const kinds = [...takes].map((letter) => (letter === "a" ? arrayOf(NUMBER) : NUMBER));
    const given = kinds.map((kind, i) =>
      nodes[i] ? this.written(nodes[i], kind, i === writes) : number(0),
    );
    const result = name.startsWith("subarray") ? kinds[0] : NUMBER;
    return [{ is: "call", target: this.unit.routine(name).label, given }, result];
  }

  /** A call of an `@unroll` function becomes its loop, with the callback's body inside. */
  private loop(node: ES.SimpleCallExpression, name: string): Step {
    const visit = node.arguments.at(-1);
    const body = isFunction(visit) && soleExpression(visit);
    const count = turnCount(this.unit.tree.declarerOf(name) as ES.Node);
    if (!body || count === undefined) refuse(node, "pass this loop a function of one expression");
    const operator = this.tags.unroll.get(name)?.detail;
    const [index, bits] = [this.local(parameterNames(visit)[0], NUMBER), this.local()];
    const update = (place: Place, operator: string, right: Step): Step => ({
      is: "assign",
      place,
      value: { is: "operate", operator, left: place, right, wraps: true },
    });
    index.local.uses += 4;
    const loop = sequence(
      { is: "assign", place: index, value: number(0) },
      {
        is: "loop",
        body: operator
          ? update(bits, operator, this.as(NUMBER, body, "bits"))
          : this.step(body, "effect"),
        update: update(index, "+", number(1)),
        test: { is: "compare", operator: "<", left: index, right: number(count) },
        testsFirst: count < 1,
      },
    );
    if (!operator) return loop;
    return sequence(
      { is: "assign", place: bits, value: number(operator === "&" ? -1 : 0) },
      loop,
      bits,
    );
  }
}
