// Package scene tests the browser's tank views: their logic under Node, and
// their drawing and feel in Chromium. It has no code outside its tests.
package scene
