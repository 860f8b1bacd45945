// Package namegen makes up names and codes that cannot be predicted.
package namegen

import (
	"crypto/rand"
	"math/big"
	"strings"
)

var (
	adjectives = strings.Fields("amber bold brisk calm cosmic dusty eager frosty lucky lunar misty neon nimble quiet rapid rusty silver solar swift wild")
	nouns      = strings.Fields("badger cobra comet falcon fox gecko heron lynx mantis moth nova orbit otter panda pulsar raven rover tiger viper wasp")
)

// codeAlphabet leaves out the characters that are mistaken for one another.
var codeAlphabet = []byte("23456789ABCDEFGHJKMNPQRSTUVWXYZ")

// Pair returns an adjective and a noun, such as "rusty-heron".
func Pair() string { return pick(adjectives) + "-" + pick(nouns) }

// Code returns capitals and digits that are easy to read out.
func Code(length int) string {
	code := make([]byte, length)
	for i := range code {
		code[i] = pick(codeAlphabet)
	}
	return string(code)
}

func pick[T any](from []T) T {
	n, _ := rand.Int(rand.Reader, big.NewInt(int64(len(from)))) // the system's source does not fail
	return from[n.Int64()]
}
