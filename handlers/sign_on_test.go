package handlers_test

import (
	"crypto/rand"
	"crypto/rsa"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"testing"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/coreos/go-oidc/v3/oidc/oidctest"
	"golang.org/x/oauth2"

	"referent/handlers"
	"referent/internal/project"
	"referent/internal/signon"
)

// provider is a mock, whose next token has the claims that a test gives it.
type provider struct {
	*httptest.Server
	signer *rsa.PrivateKey
	asked  url.Values
	claims map[string]any
}

func withProvider(t *testing.T, signUp bool) (site, *provider) {
	s, p := signedIn(t), &provider{}
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	s.check(err)
	discovery := &oidctest.Server{PublicKeys: []oidctest.PublicKey{{PublicKey: key.Public(), KeyID: "k", Algorithm: oidc.RS256}}}
	p.signer, p.Server = key, httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/token" {
			discovery.ServeHTTP(w, r)
			return
		}
		if _, secret, _ := r.BasicAuth(); secret != "hush" || oauth2.S256ChallengeFromVerifier(r.FormValue("code_verifier")) != p.asked.Get("code_challenge") {
			http.Error(w, "no", http.StatusBadRequest)
			return
		}
		claims := map[string]any{"iss": p.URL, "aud": "referent", "nonce": p.asked.Get("nonce"), "exp": time.Now().Add(time.Hour).Unix()}
		maps.Copy(claims, p.claims)
		encoded, _ := json.Marshal(claims)
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(map[string]string{"access_token": "a", "id_token": oidctest.SignIDToken(p.signer, "k", oidc.RS256, string(encoded))})
	}))
	t.Cleanup(p.Close)
	discovery.SetIssuer(p.URL)
	s.handler = handlers.New(s.service, handlers.Options{SignOn: &signon.Provider{
		Issuer: p.URL, ClientID: "referent", ClientSecret: "hush", Title: "Campus", SignUp: signUp, ReturnTo: "http://example.com" + handlers.SignOnReturn,
	}})
	return s, p
}

// signOn goes to the provider and back, and returns the last reply with its session.
func (p *provider) signOn(s site, next string, claims map[string]any) (reply, *http.Cookie) {
	s.Helper()
	left := s.get("/sign-on?next=" + url.QueryEscape(next)).want(http.StatusSeeOther)
	address, err := url.Parse(left.Header().Get("Location"))
	s.check(err)
	p.asked, p.claims = address.Query(), claims
	state, forged := claims["state"].(string)
	if !forged {
		state = p.asked.Get("state")
	}
	back := s.send(http.MethodGet, handlers.SignOnReturn+"?code=c&state="+state, "", "Cookie", left.session().Name+"="+left.session().Value)
	for _, line := range back.Header().Values("Set-Cookie") {
		if cookie, _ := http.ParseSetCookie(line); cookie.Name == "referent_session" {
			return back, cookie
		}
	}
	return back, nil
}

func TestSignOnAdmitsTheInvitedAndTheConnected(t *testing.T) {
	t.Parallel()
	lead, p := withProvider(t, false)
	visitor, namesake := lead.with(nil), map[string]any{"sub": "1", "preferred_username": "lead"}
	visitor.get("/sign-in").want(http.StatusOK, "Campus")
	refusal, _ := p.signOn(visitor, "/", namesake)
	refusal.want(http.StatusForbidden, "no account here")

	secret, err := lead.service.Invite(t.Context(), 1, project.Annotator, 1)
	lead.check(err)
	p.signOn(visitor, "/join/"+secret, namesake)
	back, session := p.signOn(visitor, "/projects/1/", namesake)
	back.wantRedirect("/projects/1/")
	visitor.with(session).get("/api/v1/projects").want(http.StatusOK, `"role":"annotator"`)
	if user := visitor.with(session).user(); user.Name != "lead-2" || user.Admin {
		t.Errorf("a namesake became %+v", user)
	}

	refusal, _ = p.signOn(lead, "/account", namesake)
	refusal.want(http.StatusUnprocessableEntity, "another account")
	p.signOn(lead, "/account", map[string]any{"sub": "2"})
	if _, session = p.signOn(visitor, "/", map[string]any{"sub": "2"}); visitor.with(session).user().ID != lead.user().ID {
		t.Error("the connected identity leads to another account")
	}
	if link := lead.startingLink(); link != "/welcome/" {
		t.Errorf("the server would still print %s", link)
	}
	_, err = lead.service.ResetPassword(t.Context(), "lead")
	lead.check(err)
	refusal, _ = p.signOn(visitor, "/", map[string]any{"sub": "2"})
	refusal.want(http.StatusForbidden)
}

func TestSignOnRefusesATokenThatIsNotForThisAttempt(t *testing.T) {
	t.Parallel()
	s, p := withProvider(t, true)
	s = s.with(nil)
	if back, session := p.signOn(s, "//elsewhere.example", map[string]any{"sub": "1"}); session == nil || back.Header().Get("Location") != "/" {
		t.Fatalf("a good token gave %d to %s", back.Code, back.Header().Get("Location"))
	}
	wantRefusal := func(claims map[string]any) {
		t.Helper()
		if back, session := p.signOn(s, "/", claims); session != nil || back.Code != http.StatusUnauthorized {
			t.Errorf("%v gave %d", claims, back.Code)
		}
	}
	for claim, value := range map[string]any{"state": "x", "nonce": "x", "aud": "other", "iss": "http://other.example", "exp": 1, "sub": ""} {
		claims := map[string]any{"sub": "1"}
		claims[claim] = value
		wantRefusal(claims)
	}
	var err error
	p.signer, err = rsa.GenerateKey(rand.Reader, 2048)
	s.check(err)
	wantRefusal(map[string]any{"sub": "1"})
	s.get(handlers.SignOnReturn + "?code=c&state=").want(http.StatusUnauthorized)

	p.Close()
	s.get("/sign-on").want(http.StatusBadGateway, "Campus cannot be reached")
}

func TestWrongPasswordsAreLimitedForEachSender(t *testing.T) {
	t.Parallel()
	s := signedIn(t)
	s.postForm("/account", url.Values{"name": {"lead"}, "password": {"a long password"}})
	s.handler = handlers.New(s.service, handlers.Options{BehindProxy: true})
	try := func(name, password, forwarded string) reply {
		form := url.Values{"name": {name}, "password": {password}}.Encode()
		return s.with(nil).send(http.MethodPost, "/sign-in", form, "Content-Type", "application/x-www-form-urlencoded", "X-Forwarded-For", forwarded)
	}
	for i := range 10 {
		try("lead", "a long password", "192.0.2.1").want(http.StatusSeeOther)
		try([]string{"lead", " LEAD"}[i%2], "wrong", "192.0.2.1").want(http.StatusUnauthorized)
	}
	try("lead", "a long password", "192.0.2.2, 192.0.2.1").want(http.StatusTooManyRequests, "too many wrong passwords")
	other := s.with(try("lead", "a long password", "192.0.2.2").want(http.StatusSeeOther).session())

	s.get("/account").want(http.StatusOK, "Sign out of 11 other browsers")
	s.postForm("/sign-out/others", nil)
	other.get("/api/v1/account").want(http.StatusUnauthorized)
	s.get("/api/v1/account").want(http.StatusOK)
}
