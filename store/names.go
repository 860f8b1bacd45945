package store

import (
	"net/netip"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/text/secure/bidirule"
	"golang.org/x/text/secure/precis"
	"golang.org/x/text/unicode/bidi"
	"golang.org/x/text/unicode/norm"
)

const (
	minNameCells = 2
	maxNameCells = 16
	maxNameBytes = 128
	maxMarks     = 4 // on one letter: more pile up over other lines
)

// usernames is precis.UsernameCaseMapped less its Bidi Rule, which it holds
// against all non-ASCII text, and so against "Zoë_". RFC 8265 asks for the rule
// only where there is right-to-left text.
var usernames = precis.NewIdentifier(precis.FoldWidth, precis.LowerCase(), precis.Norm(norm.NFC))

// NameKey is the form in which names are compared: two names with one key are
// the same name. It is empty for text that PRECIS does not allow as a name.
func NameKey(name string) string {
	key, err := usernames.CompareKey(name)
	if err != nil || (bidirule.DirectionString(key) == bidi.RightToLeft && !bidirule.ValidString(key)) {
		return ""
	}
	return key
}

// CheckName returns nil if an account may have this name, and otherwise an
// [ErrBadName] that says why not. It does not look whether the name is taken.
func CheckName(name string) error {
	if err := checkCharacters(name); err != nil {
		return err
	}
	if cells := uniseg.StringWidth(name); cells < minNameCells || cells > maxNameCells || len(name) > maxNameBytes {
		return refuse(ErrBadName, "a name is %d to %d characters wide", minNameCells, maxNameCells)
	}
	key := NameKey(name)
	if key == "" {
		return refuse(ErrBadName, "a name is made of letters, digits and plain punctuation, in one direction of writing")
	}
	if strings.HasPrefix(key, "-") {
		return refuse(ErrBadName, "a name cannot start with a hyphen")
	}
	if !strings.ContainsFunc(key, isAlphanumeric) {
		return refuse(ErrBadName, "a name needs a letter or a digit")
	}
	if _, err := netip.ParseAddr(strings.Split(key, "/")[0]); err == nil {
		return refuse(ErrBadName, "a name cannot be a network address")
	}
	if role := reservedRole(key); role != "" {
		return refuse(ErrBadName, "that name could be mistaken for %s", role)
	}
	return nil
}

func checkCharacters(name string) error {
	marks := maxMarks // so that a name cannot start with one
	for _, r := range name {
		marks++
		if !unicode.IsMark(r) {
			marks = 0
		}
		if marks > maxMarks {
			return refuse(ErrBadName, "a name cannot have loose or piled-up accents")
		}
		switch {
		case unicode.IsSpace(r):
			return refuse(ErrBadName, "a name cannot have spaces")
		case r == utf8.RuneError || !unicode.IsGraphic(r):
			return refuse(ErrBadName, "a name cannot have control or invisible characters")
		}
	}
	return nil
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
