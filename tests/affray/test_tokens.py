import time

import jwt
import pytest

from affray.tokens import Claims, TokenError, sign_token, verify_token

KEY = "k" * 64
OLD_KEY = "o" * 64


def forge(algorithm="HS256", key=KEY, **changes):
    payload = {"sub": "ada", "aud": "affray", "exp": int(time.time()) + 60} | changes
    return jwt.encode({k: v for k, v in payload.items() if v is not None}, key, algorithm)


def test_claims_come_back():
    token = sign_token(KEY, "ада", name="勇者", archetype="recruit", team="red", zone="field")
    assert verify_token(KEY, token) == Claims("ада", "勇者", "recruit", "red", "field")


def test_every_listed_key_is_valid():
    for key in (KEY, OLD_KEY):
        assert verify_token([KEY, OLD_KEY], sign_token(key, "ada")) == Claims("ada")
    with pytest.raises(TokenError, match="no key"):
        verify_token([KEY, ""], sign_token(OLD_KEY, "ada"))


def test_a_team_may_be_a_number():
    assert verify_token(KEY, forge(team=0)).team == "0"
    assert verify_token(KEY, sign_token(KEY, "ada", team=2)).team == "2"


def test_a_login_clock_that_runs_ahead_is_fine():
    assert verify_token(KEY, forge(iat=int(time.time()) + 30)).sub == "ada"


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"exp": 1}, "expired"),
        ({"exp": None}, "exp"),
        ({"exp": float("inf")}, "not valid"),
        ({"aud": "shop"}, "aud"),
        ({"aud": None}, "aud"),
        ({"sub": None}, "sub"),
        ({"sub": ""}, "sub"),
        ({"sub": 7}, "Subject"),
        ({"sub": "a" * 129}, "sub is longer"),
        ({"name": "a\nb"}, "name holds"),
        ({"name": "\ud800"}, "name holds"),
        ({"team": True}, "team must be a string"),
        ({"zone": ["field"]}, "zone must be a string"),
        ({"algorithm": "HS512"}, "HS256"),
        ({"algorithm": "none", "key": None}, "HS256"),
    ],
)
def test_a_bad_token_is_refused_with_its_cause(changes, cause):
    with pytest.raises(TokenError, match=cause):
        verify_token(KEY, forge(**changes))


@pytest.mark.parametrize("token", ["", "a.b.c", "é", "\ud800", "." * 50])
def test_what_is_no_token_is_refused(token):
    with pytest.raises(TokenError):
        verify_token(KEY, token)


def test_signing_refuses_what_the_gateway_would():
    with pytest.raises(TokenError, match="name is longer"):
        sign_token(KEY, "ada", name="n" * 65)
    with pytest.raises(TokenError, match="secret"):
        sign_token("", "ada")
