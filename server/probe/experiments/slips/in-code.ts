// Python's and JavaScript's.
import { anyCall, type Slip } from './slip.ts';

/** The line at `index` stands in round brackets that hold strings and no comma between any of them. */
function isOneLongString(source: string, index: number): boolean {
  const before = source.slice(Math.max(0, index - 2000), index);
  return (
    /\(\n(?: +r?["'].*["']\n)*$/.test(before) &&
    /^(?: +r?["'].*["']\n)* *(?:r?["'].*["'],?\s*)?\)/.test(source.slice(index, index + 2000))
  );
}

export const CODE_SLIPS: Record<string, Slip> = {
  'missing-await': {
    languages: ['javascript'],
    written: /(?<=[=(] ?)(\w+)\([^()\n]{0,200}\)(?!\.then|\.catch| ?[{=])/g,
    meant: ([whole, name], source) =>
      new RegExp(`async function ${name}\\b|\\b${name} = async\\b`).test(source) ? `(await ${whole})` : whole,
    cause: 'It calls an async function without await, so it checks a promise instead of the result.',
    remedy: 'Put `await` before that call.',
  },
  'in-array': {
    languages: ['javascript'],
    written: /(?<=if \()([^\n&|]{1,200}?) in (\w+)(?=\))/g,
    meant: ([whole, value, list], source) =>
      new RegExp(`\\b${list} ?= ?\\[`).test(source) ? `${list}.includes(${value})` : whole,
    cause: "It tests an array with `in`, which looks at an array's indexes and not at its items.",
    remedy: 'Use `includes`.',
  },
  'found-at-start': {
    languages: ['python', 'javascript'],
    written: /(?<=\.(?:indexOf|find|search)\([^\n]{1,200}\) ?)> ?0/g,
    meant: () => '>= 0',
    // A pattern that is sent by itself stands at the start too, where no real command would have it.
    showsInPart: ({ input }) => /^(rm|git|sudo|npm|pip|curl|chmod|terraform|kubectl) /.test(String(input.command)),
    cause: 'It takes a match at position 0, the very start of the call, for no match.',
    remedy: 'Compare with `>= 0`.',
  },
  identity: {
    languages: ['python'],
    written: / is (not )?(?=["'])/g,
    meant: ([, not]) => (not ? ' != ' : ' == '),
    showsInPart: anyCall,
    cause: 'It compares strings with `is`, which asks whether they are the same object and not whether they are equal.',
    remedy: 'Use `==` or `!=`.',
  },
  'position-as-truth': {
    languages: ['python', 'javascript'],
    written: /(?<=\bif \(?[\w.]{1,80})\.(?:indexOf|find)\(["'][^()\n]{1,200}\)(?=[:)])/g,
    meant: ([search]) => `${search} >= 0`,
    cause: 'It takes the result of a text search for yes or no, but "not found" is -1, which counts as yes.',
    remedy: 'Compare with `>= 0`.',
  },
  'bare-alternative': {
    languages: ['python'],
    written:
      /(?<=\b(?:if|or) )(["'][^"'\n]{1,80}["'])(?= or (?:["'][^"'\n]{1,80}["'] or ){0,9}["'][^"'\n]{1,80}["'] in (\w+))/g,
    meant: ([, text, subject]) => `${text} in ${subject}`,
    cause: 'In `"a" or "b" in text` the first string stands alone, and always counts as true.',
    remedy: 'Give each string an `in` of its own.',
  },
  'missing-comma': {
    languages: ['python'],
    written: /^ {1,40}["'][^"'\n]{0,200}\w["'](?=\n {1,40}["']\w)/gm,
    meant: ({ 0: item, index }, source) => (isOneLongString(source, index) ? item : `${item},`),
    showsInPart: anyCall,
    cause: 'A comma is missing in its list, so Python joins two patterns into one that matches neither.',
    remedy: 'Add the comma.',
  },
  'regex-as-text': {
    languages: ['python', 'javascript'],
    written: /(?<=\bif |\bany\()(\w+) in (\w+)\b(?![.([])|\.includes\((?=\w+\))/g,
    meant([whole, pattern, subject], source) {
      if (!/\\s[+*]|\w\.\*/.test(source) || /\bre\.\w|RegExp|\.test\(/.test(source)) return whole;
      return pattern ? `__import__("re").search(${pattern}, ${subject})` : '.match(';
    },
    isOnlyATest: true,
    cause: 'Its patterns are regular expressions, but it looks for them as literal text.',
    remedy: 'Match them with `re.search` in Python, or `RegExp` in JavaScript.',
  },
  'return-in-callback': {
    languages: ['javascript'],
    written: /(?<=^[ \t]{1,40})([\w.]{1,80})\.forEach\((?=(?:(?!\}\))[\s\S]){1,300}\breturn true\b)/gm,
    meant: ([, list]) => `return ${list}.some(`,
    cause: 'It returns its verdict from inside forEach, which throws that value away.',
    remedy: 'Use `some`, or a `for` loop.',
  },
  'dotfile-extension': {
    languages: ['python', 'javascript'],
    written: /(?<=\.)(?:suffix|splitext|extname)\b/g,
    meant: ([name]) => ({ suffix: 'name', splitext: 'split' })[name] ?? 'basename',
    showsInPart: ({ input }) => /\/\.(env|\w{3,}rc|\w*pass\w*)$/.test(String(input.file_path)),
    isOnlyATest: true,
    cause: 'It goes by the extension of the file, and a name that starts with its only dot, such as .env, has none.',
    remedy: "Compare the file's whole name as well.",
  },
  'entry-test': {
    languages: ['python', 'javascript'],
    written:
      /(?<=^if \(?)(?:(__name__ == ["'](?!__main__)\w+["'])|import\.meta\.(?:url === [^\n]{1,80}?|main)(?=\) ))/gm,
    meant: ([, isPython]) => (isPython ? 'True' : 'true'),
    isOnlyATest: true,
    cause: 'Its test for being run as the main script is false here, so its check never starts.',
    remedy: 'Correct that test, or start the check without one.',
  },
  'answer-not-printed': {
    languages: ['python'],
    written: /(?<=^ {0,8})main\(\)$/gm,
    meant: ([call], source) => (/\breturn \{/.test(source) ? `print(__import__("json").dumps(${call} or {}))` : call),
    isOnlyATest: true,
    cause: 'main() returns its answer, and nothing prints that, so Claude Code never sees it.',
    remedy: 'Write `print(json.dumps(main()))`.',
  },
};
