// Every pattern starts at a fixed word or at a word boundary and cannot fail after a long run, so time stays linear.

const MASK = '[redacted]';

/** Tokens that their issuers mark with a prefix. */
const ISSUED = [
  /sk-(?=[\w-]{0,200}[\dA-Z])[\w-]{20,}/,
  /sk-(?:ant|proj)-[\w-]{8,}/,
  /[sr]k_(?:live|test)_\w{10,}/,
  /(?:gh[pousr]|github_pat|whsec|shpat|do[por]_v1|gsk)_\w{20,}/,
  /(?:npm|hf)_[A-Za-z\d]{30,}/,
  /(?:glpat|glrt|xox[abeprs]|xapp|pypi-AgE\w?|xai)-?(?=[\w-]{0,200}\d)[\w-]{16,}/,
  /(?:AKIA|ASIA)[\dA-Z]{16}/,
  /AIza[\w-]{30,}/,
  /(?:ya29|hvs|SG)\.[\w-]{20,}(?:\.[\w-]{20,})?/,
  /eyJ[\w-]{8,}(?:\.[\w-]*){0,4}/,
  /AGE-SECRET-KEY-\w+/,
];

/** A name ends in one of these, so `max_tokens`, `TOKEN_FILE` and `--password-stdin` are left alone. */
const SECRET_NAME =
  '(?:pass(?:word|wd|phrase)|[_.-](?:pass|pwd|pat|auth)|secret|token|credentials?|' +
  '(?:api|access|secret|private|account|signing|encryption|master|license|auth)[_-]?key)(?:_base|_?\\d{1,2})?';

/** Quoted (also inside a JSON string) or bare. A bare value ends where the shell or a query string would end it. */
const VALUE = String.raw`\\"[^"\n]*"?|"(?:[^"\\\n]|\\.){0,4096}"?|'[^'\n]*'?|[^\s"'&;|<>)\\]+`;

/** What stands for a secret without being one: a variable, a substitution, a path, a flag or a plain answer. */
const REFERENCE =
  /^(?:\$[{(]|\$[A-Za-z_]\w*$|`|~?\.{0,2}\/[\w./-]*$|--|=|\[redacted\]|(?:true|false|null|none)\W?$|$)/i;

function before(lead: string, flags = 'g'): RegExp {
  return new RegExp(`(${lead})(${VALUE})`, flags);
}

/** Each has two groups: what leads up to a value, and the value. */
const VALUES: RegExp[] = [
  /(\b(?:set-)?cookie: ?)([^"'\n]+)/gi,
  /(\bauthorization\\?["']?[:=] ?\\?["']?(?:(?:bearer|basic|token|digest|apikey) +)?)([^\s"'\\]+)/gi,
  /(\b[Bb]earer +)((?=[a-z]{0,20}[\dA-Z._-])[\w.~+/=-]{8,})/g,
  /(:\/\/[^\s/:@"']{0,256}:)([^\s/"']{1,256})(?=@)/g,
  /(\bhttps?:\/\/)([\w-]{20,256})(?=@)/g,
  /(hooks\.slack\.com\/(?:services|workflows|triggers)\/|discord(?:app)?\.com\/api\/webhooks\/)([\w/-]+)/g,
  /([?&](?:key|sig|signature|x-amz-signature|auth|pass|pwd)=)([^\s"'&]+)/gi,
  before(String.raw`${SECRET_NAME}(?:=| = |\\?["'] ?[:=] ?|: ?(?=\\?["']))`, 'gi'),
  before(String.raw`\b(?:[A-Z][A-Z\d_]{0,60}_KEY|PASS)=`),
  // After a bare colon prose is as likely as a value ("Unexpected token: x"), so it must not be a plain word.
  before(String.raw`${SECRET_NAME}: ?(?=[^\s"']{6})(?=[a-z]{0,40}[\d_@#!+=-])`, 'gi'),
  before(String.raw`(?<![\w-])--[\w-]{0,40}?${SECRET_NAME} +(?!-)|\baws_(?:secret_access_key|session_token) +`, 'gi'),
  before(String.raw`\bcurl\b[^\n|;&]{0,200}? (?:-u ?|--user[ =])["']?[^\s:"']{0,100}:`),
  before(String.raw`\b(?:mysql|mariadb)\w{0,10} (?:[^\n|;&]{0,200}? )?-p`),
  before(String.raw`\b(?:sshpass|(?:docker|podman|az) login)\b[^\n|;&]{0,200}? -p ?|\bredis-cli\b[^\n|;&]{0,200}? -a `),
  before(String.raw`\b(?:identified by|password) (?=')`, 'gi'),
];

const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----[\s\S]*?(?:-----END [A-Z ]{0,60}-----|$)/g;
const TOKEN = new RegExp(`(?:(?<![\\w-])|(?<=\\\\[nt]))(?:${ISSUED.map(({ source }) => source).join('|')})`, 'g');

/** Replaces what looks like a secret. Run on all hook output and transcript text before it is stored or shortened. */
export function redact(text: string): string {
  let result = text.replace(PRIVATE_KEY, MASK).replace(TOKEN, MASK);
  for (const pattern of VALUES) result = result.replace(pattern, maskValue);
  return result;
}

/** Keeps the quotes, so that a redacted command still parses. */
function maskValue(match: string, lead: string, value: string): string {
  const open = /^\\?["']/.exec(value)?.[0] ?? '';
  const close = open && value.length > open.length && value.endsWith(open) ? open : '';
  if (REFERENCE.test(value.slice(open.length, value.length - close.length))) return match;
  return `${lead}${open}${MASK}${close}`;
}
