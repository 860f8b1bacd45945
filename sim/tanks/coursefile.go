package tanks

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hovershell/hovershell/sim"
)

const (
	maxStages       = 40
	maxStageTargets = 4

	startWord, medalsWord = "start", "medals"
)

// targetRules are those that a map file can name.
var targetRules = map[string]*targetRule{ramVariant: &ramTarget, shootVariant: &shootTarget, bounceVariant: &bounceTarget}

// A courseLine is a line of a map file that is about its course.
type courseLine struct {
	number int
	words  []string
}

func isCourseWord(word string) bool {
	return word == startWord || word == medalsWord || targetRules[word] != nil
}

// readCourse needs the whole grid. A map with no such lines has no course.
func (l *layout) readCourse(lines []courseLine) error {
	if len(lines) == 0 {
		return nil
	}
	reach := l.reachOn(&l.grid)
	for _, line := range lines {
		if err := l.readCourseLine(line.words, reach); err != nil {
			return fmt.Errorf("line %d: %w", line.number, err)
		}
	}
	if l.start == (vector{}) || len(l.stages) == 0 || l.medals == (sim.Medals{}) {
		return fmt.Errorf("line %d: a course needs a start, a line of targets and its medals", lines[len(lines)-1].number)
	}
	return nil
}

func (l *layout) readCourseLine(words []string, reach *field) (err error) {
	switch {
	case words[0] == startWord && l.start != (vector{}), words[0] == medalsWord && l.medals != (sim.Medals{}):
		return fmt.Errorf("the course has its %s already", words[0])
	case words[0] == medalsWord:
		l.medals, err = parseMedals(words[1:])
		return err
	case words[0] == startWord:
		l.start, err = l.readPlace(strings.Join(words[1:], " "), reach)
		return err
	case len(l.stages) == maxStages || len(words) > 2*maxStageTargets:
		return fmt.Errorf("a course has at most %d lines of targets, with %d on each", maxStages, maxStageTargets)
	}
	var targets stage
	for pair := range slices.Chunk(words, 2) {
		kind := targetRules[pair[0]]
		if kind == nil || len(pair) < 2 {
			return fmt.Errorf("at %.32q, write ram, shoot or bounce and then a place, as in: shoot 4,12", pair[0])
		}
		at, err := l.readPlace(pair[1], reach)
		if err != nil {
			return err
		}
		targets = append(targets, target{kind, at})
	}
	l.stages = append(l.stages, targets)
	return nil
}

// readPlace takes a column and a row, counted from 1.
func (l *layout) readPlace(text string, reach *field) (vector, error) {
	columnText, rowText, _ := strings.Cut(text, ",")
	column, _ := strconv.Atoi(columnText)
	row, _ := strconv.Atoi(rowText)
	if column < 1 || column > l.columns || row < 1 || row > l.rows {
		return vector{}, fmt.Errorf("%.32q is not a place; write a column and a row, from 1,1 to %d,%d", text, l.columns, l.rows)
	}
	at := cell{column - 1, row - 1}.centre()
	switch {
	case l.blocks(at.x, at.y):
		return at, fmt.Errorf("%s needs floor on all eight sides", text)
	case reach.steps[nodeAt(at)] == unreachable:
		return at, fmt.Errorf("no way 2 tiles wide, free of cover, leads to %s", text)
	}
	return at, nil
}

func parseMedals(words []string) (sim.Medals, error) {
	ticks, last := make([]int, 0, 3), 0
	for _, word := range words {
		if seconds, _ := strconv.Atoi(word); seconds > last && seconds < trialSeconds {
			ticks, last = append(ticks, seconds*second), seconds
		}
	}
	if len(words) != 3 || len(ticks) != 3 {
		return sim.Medals{}, fmt.Errorf("medals takes the seconds for gold, silver and bronze, rising and below %d, as in: medals 45 60 90", trialSeconds)
	}
	return sim.Medals{Gold: ticks[0], Silver: ticks[1], Bronze: ticks[2]}, nil
}

// medalsOf is zero for a map with no course. Menus ask for it, so it reads only that line.
func medalsOf(text string) sim.Medals {
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' || r == '\ufeff' }) {
		if times, found := strings.CutPrefix(strings.TrimSpace(line), medalsWord); found {
			medals, _ := parseMedals(strings.Fields(times))
			return medals
		}
	}
	return sim.Medals{}
}

// checkBanks finds a target that no player with keys could hit. It is too slow for the start of every round.
func (l *layout) checkBanks(lines []courseLine) error {
	lines = slices.DeleteFunc(lines, func(line courseLine) bool { return targetRules[line.words[0]] == nil })
	m, reach := &match{grid: l.grid}, l.reachOn(&l.grid)
	var problems []error
	for i, targets := range l.stages {
		for j, t := range targets {
			if t.bounced && !m.anyBank(reach, t.at) {
				problems = append(problems, fmt.Errorf("line %d: no wall is near enough to bounce a shell on to %s", lines[i].number, lines[i].words[2*j+1]))
			}
		}
	}
	return errors.Join(problems...)
}

func (m *match) anyBank(reach *field, to vector) bool {
	for n, steps := range &reach.steps {
		if steps == unreachable {
			continue
		}
		for range m.banks(node(n).position(), to) {
			return true
		}
	}
	return false
}
