// Package assets serves files that never change while the program runs.
//
// Browsers are told to ask again on each load, with a tag made from the file's
// content. So an upgrade shows at once, and an unchanged file is not sent twice.
package assets
