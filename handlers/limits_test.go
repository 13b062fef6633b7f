package handlers

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"
)

func TestAFloodOfRequestsIsRefusedUntilItEbbs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		requests := newLimits(200).requests
		admitted := func(key string) (count int, refusal error) {
			for ; refusal == nil; count++ {
				_, refusal = requests.take(key)
			}
			return count - 1, refusal
		}
		first, refusal := admitted("one")
		other, _ := admitted("another")
		time.Sleep(time.Second)
		if later, _ := admitted("one"); first != 2000 || other != 2000 || later != 200 {
			t.Errorf("%d, %d and then %d got through", first, other, later)
		}
		answer := httptest.NewRecorder()
		if failAPI(answer, nil, refusal); answer.Code != http.StatusTooManyRequests || answer.Header().Get("Retry-After") != "1" {
			t.Errorf("the refusal is %d with %v", answer.Code, answer.Header())
		}
	})
}
