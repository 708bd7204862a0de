import { stdinReaders } from '../../probe/anatomy/stdin.ts';
import { placeOf } from '../breakage.ts';
import { experimentRule } from '../experiment-rule.ts';

export const stdinReadTwice = experimentRule(
  'stdin-read-twice',
  'It reads stdin twice',
  ['stdin-read-twice'],
  ({ anatomy }) => {
    const [, place] = anatomy.files.flatMap((file) => stdinReaders(file).map(({ start }) => placeOf(file, start)));
    return {
      cause: 'It reads stdin twice, and the first read consumes all of the input, so the second finds nothing.',
      remedy: 'Read stdin once into a variable, as with `input=$(cat)`, and take every field from that.',
      place,
    };
  },
);
