MOVED = {"intake.model:some_of": "text:some_of"}
