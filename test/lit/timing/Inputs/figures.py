"""Prints what an expression makes of the JSON of `tileproof compare`.

`designs` is the whole list, `profile` that of the first, and `kernels` its estimates.
"""

import json
import sys

designs = json.load(sys.stdin)["designs"]
profile = designs[0].get("profile", {})
names = {"designs": designs, "profile": profile, "kernels": profile.get("estimates")}
for expression in sys.argv[1:]:
    print(eval(expression, names))
