package arcade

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
const codeAlphabet = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"

func randomBelow(limit int) int {
	n, _ := rand.Int(rand.Reader, big.NewInt(int64(limit))) // the system's source does not fail
	return int(n.Int64())
}

func pick(words []string) string { return words[randomBelow(len(words))] }

func randomCode(length int) string {
	code := make([]byte, length)
	for i := range code {
		code[i] = codeAlphabet[randomBelow(len(codeAlphabet))]
	}
	return string(code)
}
