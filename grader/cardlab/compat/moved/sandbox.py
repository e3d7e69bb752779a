RENAMED = {
    "sandbox.sandbox:Sandbox": {"program": "contents"},
}
