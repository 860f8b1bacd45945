// Package ghost records where a player was at each tick of a run, and shows that
// track beside a later run. It knows nothing of games, rooms or storage: only a
// front end reads a track, so a ghost cannot touch a match.
package ghost
