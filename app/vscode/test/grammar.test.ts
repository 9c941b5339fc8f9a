// Runs the grammars in VS Code's own tokenizer.
import { deepEqual, ok } from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createOnigScanner, createOnigString, loadWASM } from "vscode-oniguruma";
import { INITIAL, parseRawGrammar, Registry } from "vscode-textmate";

const read = (path: string) => readFileSync(path, "utf8");
const grammars = new Map<string, string>([
  [
    "source.hlsl",
    JSON.stringify({
      scopeName: "source.hlsl",
      patterns: [
        { name: "comment", match: "//.*" },
        { name: "string", begin: '"', end: '"' },
      ],
    }),
  ],
  ["source.rootsig", read("syntaxes/rootsig.tmLanguage.json")],
  ["rootsig.injection", read("syntaxes/hlsl-strings.tmLanguage.json")],
]);
const registry = new Registry({
  onigLib: loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"))).then(() => ({
    createOnigScanner,
    createOnigString,
  })),
  loadGrammar: async (scope) => parseRawGrammar(grammars.get(scope) ?? "", "grammar.json"),
  getInjections: (scope) => (scope === "source.hlsl" ? ["rootsig.injection"] : []),
});

/** Each piece of the text that one of our scopes colours, as "kind:text". */
async function highlighted(language: string, text: string) {
  const grammar = await registry.loadGrammar(`source.${language}`);
  ok(grammar);
  let state = INITIAL;
  return text.split("\n").flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens.flatMap(({ scopes, startIndex, endIndex }) => {
      const kind = /\.([\w-]+)\.rootsig$/.exec(scopes.at(-1) ?? "")?.[1];
      return kind ? [`${kind}:${line.slice(startIndex, endIndex)}`] : [];
    });
  });
}

const matches = (text: string, pattern: RegExp) => Array.from(text.matchAll(pattern), (match) => match[1] ?? "");

// The C++ tests hold both of these files to the schema.
const studioSyntax = read("../../resources/syntax/rootsig.xml");
const jsonForm = read("../../docs/rootsig.schema.json");
const listed = (name: string) =>
  matches(matches(studioSyntax, new RegExp(`<list name="${name}">(.*?)</list>`, "gs")).join(), /<item>(\w+)</g);

for (const [kind, words] of Object.entries({
  element: listed("elements"),
  field: listed("fields"),
  enummember: [...new Set(matches(jsonForm, /"([A-Z]+_[A-Z_]+|unbounded)"/g))],
})) {
  test(`every ${kind} of the schema is highlighted, in any letter case`, async () => {
    ok(words.length >= 8);
    const all = [...words, ...words.map((word) => word.toLowerCase())];
    const expected = all.map((word) => `${kind}:${word}`);
    deepEqual(await highlighted("rootsig", all.join(", ")), expected);
    deepEqual(await highlighted("hlsl", `"${all.join(", ")}"`), expected);
  });
}

test("a .rootsig file has comments, settings and raw values", async () => {
  deepEqual(await highlighted("rootsig", "// rootsig: version=1.0\n/* CBV */ raw(0x5a), 3.4e+38f, B0, x1 // t0"), [
    "directive:// rootsig: version=1.0",
    "block:/*",
    "block: CBV ",
    "block:*/",
    "function:raw",
    "numeric:0x5a",
    "numeric:3.4e+38f",
    "double-slash:// t0",
  ]);
});

test("in HLSL, each string of a macro is highlighted, and nothing between them", async () => {
  deepEqual(await highlighted("hlsl", '#define RS "CBV(b0, " space \\\n "space = \\\n1)" /* */ "SRV(\\"t1" t2'), [
    "element:CBV",
    "register:b0",
    "field:space",
    "operator:=",
    "numeric:1",
    "element:SRV",
    "register:t1",
  ]);
});

test("in HLSL, includes, comments and what follows an open string are left alone", async () => {
  deepEqual(
    await highlighted(
      "hlsl",
      '#include "Sampler.hlsli"\n#if __has_include("t0.h")\n// "CBV(b0)"\n"open\nfloat offset = 1;',
    ),
    [],
  );
});
