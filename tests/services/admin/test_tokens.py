import time

import jwt

from tests.support.admin import TOKEN_SECRET, faults


async def test_a_token_takes_the_standard_claims(admin):
    claims = {"sub": "ada", "aud": "affray", "exp": int(time.time()) + 600}
    token = (await admin.post("/v1/tokens", json=claims)).json()["token"]
    signed = jwt.decode(token, TOKEN_SECRET, ["HS256"], audience="affray")
    assert claims["exp"] - 600 <= signed.pop("iat") + 1 <= time.time() + 2
    assert signed == claims

    for field, change in (
        ("aud", {"aud": "other"}),
        ("exp", {"ttl_s": 5}),
        ("exp", {"exp": claims["exp"] * 1000}),
    ):
        assert list(faults(await admin.post("/v1/tokens", json=claims | change))) == [field]
