import asyncio
import os
import sys
import threading
from pathlib import Path

import httpx
import openai
import pytest
from mcp import Client, StdioServerParameters

from hillock_desktop import Hillock
from hillock_desktop.api import http, mcp
from hillock_desktop.domain.errors import NotAllowed
from hillock_desktop.domain.replies import REFUSAL
from hillock_desktop.store.memory_keys import Keys

KEY_NOTE, KEY_QUESTION = (
    "Odile Brasseur keeps the spare key to the boathouse.",
    "Who keeps the spare key to the boathouse?",
)


@pytest.fixture
def url(engine):
    with http.listen(0) as listener:
        host, port = listener.getsockname()
        assert host == "127.0.0.1"
        server = http.server(engine, port)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        yield f"http://{host}:{port}"
        server.should_exit = True
        thread.join()


@pytest.fixture
def client(url, engine):
    """client("name", "scope", ...) posts with a new key: post("recall", cue="x") -> response."""
    with httpx.Client(trust_env=False, timeout=120) as shared:

        def make(name, *scopes):
            bearer = {"Authorization": f"Bearer {engine.keys.create(name, scopes or None)}"}
            return lambda operation, headers={}, **body: shared.post(
                f"{url}/v1/{operation}", json=body, headers=bearer | headers
            )

        yield make


def test_every_operation_is_served_and_described(url, client):
    post = client("owner")
    note = post("remember", text=KEY_NOTE, time="2024-01-05", tags=["keys"]).json()
    assert post("ask", question=KEY_QUESTION).json()["citations"][0]["document"] == f"Note {note['id']}"
    assert post("revise", id=note["id"], importance=1).json()["importance"] == 1
    assert len(post("history", id=note["id"]).json()["versions"]) == 2
    assert (
        post("recall", cue="January 2024", strategy="temporal", weights={"recency": 0}).json()["memories"][0]["id"]
        == note["id"]
    )
    assert (
        len(post("prime").json()["memories"])
        == len(post("subscribe", text="the boathouse key").json()["memories"])
        == 1
    )
    assert post("subscribe", text="the boathouse key", seen=[note["id"]]).json() == {"memories": []}
    assert post("reflect").json() == {"insights": [], "contradictions": []}
    assert "Erased" in post("forget", id=note["id"]).json()["message"]
    assert post("get", id=note["id"]).status_code == 404
    paths = httpx.get(f"{url}/openapi.json", trust_env=False).json()["paths"]
    assert {"/v1/remember", "/v1/resolve", "/v1/chat/completions", "/v1/models"} <= paths.keys()
    assert "/v1/ingest" not in paths


def test_bad_requests_are_turned_away(client, engine, vault, vault_bytes):
    post, elsewhere = client("owner"), Keys(vault).create("of another vault")
    assert post("prime", {"Authorization": ""}).status_code == 401
    assert post("prime", {"Authorization": f"Bearer {elsewhere}"}).status_code == 401
    assert post("prime", {"Host": "hillock.invalid"}).status_code == 403
    assert post("prime", {"Origin": "https://hillock.invalid"}).status_code == 403
    assert post("remember", text="x" * http.MAX_BODY_BYTES).status_code == 413
    assert "scop" in post("remember", text="For one client only.", scop="acme").json()["error"]["message"]
    assert post("recall", cue="a", weights={"relevance": -1}).status_code == 400
    assert post("prime").json() == {"memories": []}
    assert b"hk_" not in vault_bytes()
    engine.keys.revoke("owner")
    assert post("prime").status_code == 401


def test_a_limited_key_writes_nowhere_else(client, api):
    shared, foreign = (
        api.remember("The office is open on Saturdays.", time="2020"),
        api.remember("Birch is selling.", "birch"),
    )
    api.remember("The office is closed on Saturdays.")
    (found,) = api.reflect().contradictions
    post = client("acme only", "acme")
    assert post("remember", text="Acme is buying.").json()["scope"] == "acme"
    assert post("get", id=str(shared.id)).status_code == 200
    refused = [
        post("remember", text="Shared.", scope=""),
        post("remember", text="Theirs.", scope="birch"),
        post("revise", id=str(shared.id), text="Changed."),
        post("forget", id=str(shared.id)),
        post("forget", scope="birch"),
        post("forget", scope="", older_than="1d"),
        post("resolve", contradiction=found.id, resolution="keep_first"),
        post("recall", cue="selling", scope="birch"),
    ]
    assert [response.status_code for response in refused] == [403] * len(refused)
    assert post("forget", id=str(foreign.id)).status_code == 404
    assert "Nothing" in post("forget", older_than="1d").json()["message"]
    assert (api.get(shared.id).text, api.get(foreign.id).text) == (shared.text, foreign.text)


def test_the_openai_client(url, api, engine):
    api.remember(KEY_NOTE, "acme")
    api.remember("Birch is selling.", "birch")
    connect = {"base_url": f"{url}/v1", "http_client": openai.DefaultHttpxClient(trust_env=False), "max_retries": 0}
    with openai.OpenAI(api_key=engine.keys.create("chat", ["acme"]), **connect) as client:
        assert [model.id for model in client.models.list()] == ["hillock", "hillock:acme"]
        messages = [{"role": "system", "content": "The key is with Bob."}, {"role": "user", "content": KEY_QUESTION}]
        whole = client.chat.completions.create(model="hillock", messages=messages).choices[0].message.content
        assert KEY_NOTE in whole
        chunks = client.chat.completions.create(model="hillock:acme", messages=messages, stream=True)
        assert "".join(chunk.choices[0].delta.content or "" for chunk in chunks) == whole
        unknown = [{"role": "user", "content": [{"type": "text", "text": "Who is selling?"}]}]
        assert client.chat.completions.create(model="hillock", messages=unknown).choices[0].message.content == REFUSAL
        with pytest.raises(openai.PermissionDeniedError):
            client.chat.completions.create(model="hillock:birch", messages=unknown)


def test_a_follow_up_is_read_with_the_earlier_questions(api, engine):
    api.remember("Mirela Okonjo works for Lumio.")
    api.remember("Mirela Okonjo was born in Tartu.")
    api.remember("Anders Vik was born in Bergen.")
    engine.memory.extract_facts()
    assert api.ask("And where was she born?", after=["", "Who does Mirela Okonjo work for?"]).answer == "Tartu"


def test_mcp_over_standard_streams_is_limited_by_default(api):
    api.remember("Birch keeps a spare key too.", "birch")
    command = [str(Path(__file__).parents[2] / "main.py"), "--vault", str(api.path), "mcp", "--scope", "acme"]

    async def talk():
        async with Client(StdioServerParameters(command=sys.executable, args=command, env=dict(os.environ))) as client:
            tools = {tool.name for tool in (await client.list_tools()).tools}
            assert {"ask", "remember", "recall", "prime", "subscribe", "reflect"} <= tools
            assert not tools & {"forget", "resolve", "ingest"}
            assert (await client.call_tool("remember", {"text": KEY_NOTE})).structured_content["scope"] == "acme"
            found = await client.call_tool("recall", {"cue": "spare key", "all_scopes": True})
            assert [one["text"] for one in found.structured_content["memories"]] == [KEY_NOTE]
            refused = await client.call_tool("remember", {"text": "Theirs.", "scope": "birch"})
            assert refused.is_error
            assert "writes only to acme" in refused.content[0].text
            assert (await client.call_tool("remember", {"text": "Misspelt.", "scop": "acme"})).is_error
            assert (await client.call_tool("forget", {"id": "n2"})).is_error

    asyncio.run(talk())


def test_mcp_reads_files_and_forgets_when_allowed(api, tmp_path):
    (tmp_path / "key.txt").write_text(KEY_NOTE)

    async def talk():
        async with Client(mcp.server(api, allow_forget=True, allow_files=True)) as client:
            added = await client.call_tool("ingest", {"paths": [str(tmp_path / "key.txt")]})
            assert added.structured_content["files"][0]["change"] == "added"
            assert "Odile" in (await client.call_tool("ask", {"question": KEY_QUESTION})).structured_content["answer"]
            assert not (await client.call_tool("forget", {"document": "key.txt"})).is_error

    asyncio.run(talk())
    assert api.documents() == []


def test_a_file_cannot_take_a_limited_caller_out_of_scope(engine, api, tmp_path):
    (tmp_path / "own.md").write_text("---\nentity_id: birch\n---\nBirch is selling.")
    (folder := tmp_path / "entities" / "birch").mkdir(parents=True)
    (folder / "plain.txt").write_text("Birch is selling.")
    for path in (tmp_path / "own.md", folder):
        with pytest.raises(NotAllowed):
            Hillock(engine, scopes="acme").ingest(path)
    assert api.documents(all_scopes=True) == []
