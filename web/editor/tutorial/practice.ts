import { DocumentText } from "../model/text";
import type { Level, Mention, Range } from "../model/types";
import { type Identity, Session } from "../session/session";

const story = [
  "Nora Vale met Tom Reed at the station. She was carrying a violin.",
  "He offered to take it, but Nora refused. A porter spoke to Tom, and he laughed.",
  "Then the last train came in.",
].join("\n\n");

/** Finds whole words in the story. */
export function place(words: string): Range {
  const start = story.search(new RegExp(`\\b${words}\\b`));
  return { start, end: start + words.replace(/\(\?.*/, "").length };
}

function mention(id: string, words: string, level: Level, entity: string, suggested = false): Mention {
  return { id, span: [place(words)], level, entity, status: suggested ? "suggested" : undefined };
}

/** A short story with two wrong suggestions, which is never stored. */
export function practiceSession(identity: Identity): Session {
  const tokens = [...story.matchAll(/\w+|\S/g)];
  const ends = tokens.flatMap((token, i) => (token[0] === "." ? [i + 1] : []));
  const text = new DocumentText({
    text: story,
    tokens: tokens.flatMap((token) => [token.index, token.index + token[0].length]),
    sentences: ends.map((to, i) => ({ from: ends[i - 1] ?? 0, to })),
    paragraphs: [...story.matchAll(/.+/g)].map((line) => ({ start: line.index, end: line.index + line[0].length })),
  });
  const mentions = [
    mention("nora", "Nora Vale", "name", "Nora"),
    mention("tom", "Tom Reed", "name", "Tom"),
    mention("station", "the station", "nominal", "station"),
    mention("she", "She", "pronoun", "Nora", true),
    mention("violin", "a violin", "nominal", "violin"),
    mention("He", "He", "pronoun", "Tom", true),
    mention("it", "it", "pronoun", "station", true),
    mention("nora2", "Nora(?= refused)", "name", "Nora"),
    mention("porter", "A porter", "nominal", "Tom", true),
    mention("tom2", "Tom(?=,)", "name", "Tom"),
    mention("he", "he", "pronoun", "Tom"),
  ];
  const types = { Nora: "person", Tom: "person", station: "place", violin: "object" };
  return new Session({ ...identity, name: "tutorial" }, text, {
    mentions,
    entities: Object.entries(types).map(([id, type]) => ({ id, type })),
    desk: { layer: { id: 0, kind: "practice", title: "" }, access: { role: "annotator", seesAll: false }, state: "" },
    revision: 0,
    history: [],
    scheme: {
      types: ["person", "place", "object"].map((name) => ({ name })),
      readings: ["non-referring", "sum", "deixis"],
      ambiguity: true,
      bridging: true,
    },
  });
}
