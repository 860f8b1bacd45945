package browser

// ImportView is JavaScript for a promise of the module of a game's own view: that of the
// game in the address that the page was opened at, or else of the server's first game.
const ImportView = `import(document.querySelector('link[rel=modulepreload]').href)`
