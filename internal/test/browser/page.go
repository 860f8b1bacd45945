package browser

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"github.com/hovershell/hovershell/internal/test/need"
)

// Options describe the visitor's device. The zero value is a small desktop
// window with WebGL2 in software.
type Options struct {
	// Width and Height are the viewport in CSS pixels: 800 by 500 unless set,
	// or 390 by 720 on a phone.
	Width, Height int
	// Phone has a touch screen and no mouse.
	Phone bool
	// NoWebGL is much cheaper to draw, and suits tests that are not about 3D.
	NoWebGL       bool
	ReducedMotion bool
	// Script runs in each document, before the page's own.
	Script string
}

// A Page is a tab of Chromium, which closes when the test ends.
type Page struct {
	*Tab
	ctx    context.Context
	phone  bool
	button input.MouseButton // the one that is held

	errors   []string // written by the console's reader, and read once it has ended
	expected []string
	// prompts counts the times that the browser has asked before it left the page. The answer is yes.
	prompts atomic.Int32
}

// Open starts Chromium and loads url.
func Open(t testing.TB, url string, options Options) *Page {
	t.Helper()
	need.FullRun(t, need.Browser)
	allocator, stop := chromedp.NewExecAllocator(context.Background(), flags(t, options)...)
	t.Cleanup(stop)
	return openTab(allocator, t, url, options)
}

// NewTab loads url in another tab, which shares the page's site data.
func (p *Page) NewTab(url string) *Page {
	p.t.Helper()
	return openTab(p.ctx, p.t, url, Options{Phone: p.phone})
}

func openTab(parent context.Context, t testing.TB, url string, options Options) *Page {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(parent)
	p := &Page{ctx: ctx, phone: options.Phone}
	p.Tab = &Tab{p, t}
	var reading sync.WaitGroup
	t.Cleanup(func() {
		closeTab()
		reading.Wait()
		p.reportErrors()
	})
	// The first run starts the browser, which then lives as long as that run's context.
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("starting Chromium: %v", err)
	}
	console := chromedp.Console(ctx)
	reading.Go(func() {
		for message, err := range console {
			if err != nil {
				return
			}
			p.record(message)
		}
	})
	dialogs := chromedp.Events(ctx, page.JavascriptDialogOpening)
	reading.Go(func() {
		for _, err := range dialogs {
			if err != nil {
				return
			}
			p.prompts.Add(1)
			_, _ = chromedp.Call(ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true}) // it fails only if the tab has closed
		}
	})
	p.emulate(options)
	p.Go(url)
	return p
}

func flags(t testing.TB, options Options) []chromedp.ExecAllocatorOption {
	t.Helper()
	return append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(need.Program(t, "chromium", "chromium-browser", "google-chrome")),
		chromedp.StartTimeout(patience),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("enable-unsafe-swiftshader", true),
		chromedp.Flag("disable-gpu", true),
		chromedp.Flag("disable-3d-apis", options.NoWebGL),
		// WebRTC must work where loopback is the only network, without multicast DNS.
		chromedp.Flag("allow-loopback-in-peer-connection", true),
		chromedp.Flag("disable-features", "Translate,WebRtcHideLocalIpsWithMdns"),
	)
}

func (p *Page) emulate(options Options) {
	p.t.Helper()
	if options.Phone {
		p.Resize(cmp.Or(options.Width, 390), cmp.Or(options.Height, 720))
	} else {
		p.Resize(cmp.Or(options.Width, 800), cmp.Or(options.Height, 500))
	}
	Call(p, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	if options.ReducedMotion {
		Call(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: "reduce"}},
		})
	}
	if options.Script != "" {
		Call(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: options.Script})
	}
}

// Go loads url.
func (p *Page) Go(url string) {
	p.t.Helper()
	p.load(func() {
		if !strings.Contains(url, "#") {
			p.do(chromedp.Navigate(url))
		} else if to := Call(p, page.Navigate, page.NavigateParams{URL: url}); to.ErrorText != "" {
			p.t.Fatalf("%s: %s", url, to.ErrorText)
		} else if to.LoaderID == "" { // it has stayed in the same document
			p.Is("delete globalThis.leaving")
		}
	})
}

// Reload loads the page again.
func (p *Page) Reload() {
	p.t.Helper()
	p.load(func() { p.do(chromedp.Reload()) })
}

// load waits for a new document, since a late change of the old one's address can pass for the end of a navigation.
func (p *Page) load(navigate func()) {
	p.t.Helper()
	p.Is("globalThis.leaving = true")
	navigate()
	p.WaitFor("!globalThis.leaving && document.readyState === 'complete'")
}

// Prompts returns how often the browser has asked before it left or reloaded the page.
func (p *Page) Prompts() int { return int(p.prompts.Load()) }

// Resize sets the viewport, in CSS pixels.
func (p *Page) Resize(width, height int) {
	p.t.Helper()
	var device []chromedp.EmulateViewportOption
	if p.phone {
		device = append(device, chromedp.EmulateMobile, chromedp.EmulateTouch)
	}
	p.do(chromedp.EmulateViewport(int64(width), int64(height), device...))
}

// Hide puts another tab in front of the page.
func (p *Page) Hide() {
	p.t.Helper()
	Call(p, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: false})
	Call(p, target.CreateTarget, target.CreateTargetParams{URL: "about:blank"})
	p.WaitFor("document.hidden")
}

// Screenshot returns the viewport as a PNG.
func (p *Page) Screenshot() []byte {
	p.t.Helper()
	return run(p, chromedp.CaptureScreenshot())
}

func (p *Page) evaluate(expression string) []byte {
	p.t.Helper()
	return run(p, chromedp.Evaluate[[]byte](expression, chromedp.EvalAwaitPromise))
}

// ExpectError excuses console errors that contain text, such as Chromium's own
// report of a socket that the test cut.
func (p *Page) ExpectError(text string) {
	p.expected = append(p.expected, text)
}

func (p *Page) record(message chromedp.ConsoleMessage) {
	if message.Type == chromedp.ConsoleError || message.IsException() {
		p.errors = append(p.errors, message.Text+" at "+message.URL)
	}
}

func (p *Page) reportErrors() {
	for _, message := range p.errors {
		if !slices.ContainsFunc(p.expected, func(text string) bool { return strings.Contains(message, text) }) {
			p.t.Errorf("console error: %s", message)
		}
	}
}

// Call sends any DevTools command.
func Call[P, R any](p *Page, command cdp.Command[P, R], params P) R {
	p.t.Helper()
	return run(p, func(ctx context.Context, _ *chromedp.Target) (R, error) {
		return chromedp.Call(ctx, command, params)
	})
}

func run[T any](p *Page, action chromedp.Action[T]) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		p.t.Fatalf("browser: %v", err)
	}
	return result
}

func (p *Page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	run(p, chromedp.Steps(steps...))
}
