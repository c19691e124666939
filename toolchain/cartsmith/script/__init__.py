"""Scripts: statements over the expressions of formulas. This package knows nothing of any game.

    words = Vocabulary(
        names={"hired": Name(truth=True, writable=True), "money": Name(0, 32000, home="stock", key=row)},
        functions={
            "roll": roll(),
            "say": Function((text,), rest=text),  # text = Words("text", make=pages)
            "ask": Function((text, choice), rest=choice, answers=True),  # Words("choice", numbers=False)
            "has": Function((item, n), truth=True, pure=True,  # Id("item", ids), Number("n", default=1)
                            lua=lambda item, n: at_least(["script_get", "stock", item], n)),
        },
    )
    script = read_script(source, read_library(shared, words), key="maps.inn.on_enter")
    run(script, host)  # the reference
    steps(script)  # content for Lua's run_script; the template needs `functions_used` as `script_functions`

The passes, in order: parse (with expressions and calls), ranges (with witness), then interpret, chances or
steps.
"""

from cartsmith.script.chances import spread
from cartsmith.script.interpret import Host, evaluate, run
from cartsmith.script.read import (
    call_of,
    read_condition,
    read_expression,
    read_library,
    read_script,
    script_of,
)
from cartsmith.script.step_values import at_least
from cartsmith.script.steps import functions_used, steps, value_step
from cartsmith.script.tree import Expression, Script
from cartsmith.script.vocabulary import (
    FRAME,
    Fighter,
    Function,
    Id,
    Name,
    Number,
    Side,
    Vocabulary,
    Who,
    Words,
    roll,
)

__all__ = [
    "FRAME", "Expression", "Fighter", "Function", "Host", "Id", "Name", "Number", "Script", "Side",
    "Vocabulary", "Who", "Words", "at_least", "call_of", "evaluate", "functions_used", "read_condition",
    "read_expression", "read_library", "read_script", "roll", "run", "script_of", "spread", "steps",
    "value_step",
]  # fmt: skip
