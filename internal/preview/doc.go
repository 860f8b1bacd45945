// Package preview says what a link to the page leads to, for the chat programs that unfold it.
// Whoever asks is a stranger, so it tells only what is public. It knows nothing of HTTP.
package preview
