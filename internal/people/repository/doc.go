// Package repository is what visitors read and change of the things that a server keeps:
// accounts, sanctions, reports, link codes and replays. [Home] has them, and on the other
// nodes of a cluster a [Remote] asks the home for them.
//
// Results and tournaments do not pass through here. Only the home writes those.
package repository
