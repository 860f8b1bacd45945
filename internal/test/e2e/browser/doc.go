// Package browser follows a player's journeys through the page, in Chromium
// and against the real server. It has no code outside its tests.
package browser
