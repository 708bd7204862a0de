// CommonJS, so that the library is loaded without waiting and only when some front matter has hooks.
module.exports = () => require('yaml');
