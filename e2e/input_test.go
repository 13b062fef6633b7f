package e2e

import (
	"context"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

type point struct{ X, Y float64 }

// place is where words are on the screen: just inside their two ends, and on their middle character.
type place struct{ Start, Middle, End point }

// locate scrolls the quoted words of the editor's text into view.
func (p *tab) locate(quoted string) place {
	p.tb.Helper()
	before, words, after := quotation(quoted)
	return ask[place](p, "probe.locate", before, words, after)
}

// centre scrolls to the first element that matches a selector and contains text.
func (p *tab) centre(selector, text string) point {
	p.tb.Helper()
	return ask[point](p, "probe.centre", selector, text)
}

func (p *tab) click(selector, text string) {
	p.tb.Helper()
	at := p.centre(selector, text)
	p.do(chromedp.MouseClickXY(at.X, at.Y))
}

func (p *tab) clickWords(quoted string, held ...kb.Modifier) {
	p.tb.Helper()
	at := p.locate(quoted).Middle
	p.do(chromedp.MouseClickXY(at.X, at.Y, chromedp.ButtonModifiers(held...)))
}

// pick selects the innermost mention at the quoted words, which must be all its words.
func (p *tab) pick(quoted string) {
	p.tb.Helper()
	p.press(kb.Escape)
	// Marks are drawn a moment after their words scroll into view.
	eventually(p.tb, func() error {
		return differs("whether "+quoted+" is underlined", ask[bool](p, "probe.markedAt", p.locate(quoted).Middle), true)
	})
	p.clickWords(quoted)
	_, words, _ := quotation(quoted)
	p.wantSelected(words)
}

func (p *tab) dragWords(quoted string, held ...kb.Modifier) {
	p.tb.Helper()
	words := p.locate(quoted)
	p.drag(words.Start, words.End, held...)
}

// mark makes a mention of the quoted words, and leaves it selected.
func (p *tab) mark(quoted string) {
	p.tb.Helper()
	p.press(kb.Escape) // The handles of a selected mention could lie in the way.
	p.dragWords(quoted)
	_, words, _ := quotation(quoted)
	p.wantSelected(words)
}

func (p *tab) drag(from, to point, held ...kb.Modifier) {
	p.tb.Helper()
	keys := chromedp.ButtonModifiers(held...)
	down := func(event *input.DispatchMouseEventParams) { event.Button, event.Buttons = input.MouseButtonLeft, 1 }
	p.do(
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, from.X, from.Y, keys),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, from.X, from.Y, keys, down, chromedp.ClickCount(1)),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, (from.X+to.X)/2, (from.Y+to.Y)/2, keys, down),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, to.X, to.Y, keys, down),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, to.X, to.Y, keys, chromedp.ButtonLeft, chromedp.ClickCount(1)),
	)
}

// confirming runs an action that makes the page ask whether to go on, and says yes.
func (p *tab) confirming(action func()) {
	p.tb.Helper()
	listening, stop := context.WithCancel(p.ctx)
	defer stop()
	check(p.tb, chromedp.Listen(listening, func(event any) {
		if _, asks := event.(*page.EventJavascriptDialogOpening); asks {
			// A listener must not wait for the browser. If this fails, the action never ends.
			go func() {
				_, _ = chromedp.Call(p.ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true})
			}()
		}
	}))
	action()
}

// press types characters, and keys such as kb.Enter, into whatever has the focus.
func (p *tab) press(keys string, held ...kb.Modifier) {
	p.tb.Helper()
	p.do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		for _, key := range keys {
			for _, event := range keystroke(key) {
				chromedp.KeyModifiers(held...)(event)
				if _, err := cdp.Call(ctx, target, input.DispatchKeyEvent, *event); err != nil {
					return err
				}
			}
		}
		return nil
	}))
}

// keystroke puts the character into the key-down event, as a keyboard does. Sent
// apart, as chromedp would, it is typed even when the page prevents that.
func keystroke(key rune) []*input.DispatchKeyEventParams {
	events := kb.Encode(key)
	down, up := events[0], events[len(events)-1]
	if len(events) > 2 {
		down.Text = events[1].Text
	}
	return []*input.DispatchKeyEventParams{down, up}
}

// fill replaces what a field holds by typing.
func (p *tab) fill(selector, text string) {
	p.tb.Helper()
	p.click(selector, "")
	ask[chromedp.Void](p, "() => document.activeElement.select()")
	p.press(text)
}

// choose picks an option of a drop-down list by typing its text.
func (p *tab) choose(selector, option string) {
	p.tb.Helper()
	p.do(chromedp.Focus(chromedp.CSS(selector)))
	if ask[string](p, "() => document.activeElement.selectedOptions[0].text") != option {
		p.press(option)
	}
	p.wantTexts(selector+" option:checked", option)
}
