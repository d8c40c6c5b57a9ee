"""Why does the car not start? Find out with the tests that cost least on average.

Run `lexact solve diagnosis.py`. The faults, their counts and the prices are made up.
"""

import csv

from lexact.optimal import Game

PRICES = {"listen": 0, "lights": 1, "voltage": 5, "spark": 15, "pressure": 40, "scanner": 60}
TABLE = """\
fault,cases,listen,lights,voltage,spark,pressure,scanner
flat battery,40,clicks,dim,low,none,low,silent
loose terminal,12,clicks,dim,normal,none,low,silent
starter,10,clicks,bright,normal,none,normal,clear
immobiliser,4,quiet,bright,normal,none,normal,key
fuel pump,9,cranks,bright,normal,strong,low,clear
injectors,3,cranks,bright,normal,strong,normal,fuel
coil,8,cranks,bright,normal,none,normal,misfire
crank sensor,6,cranks,bright,normal,none,normal,timing
"""

faults = {row["fault"]: row for row in csv.DictReader(TABLE.splitlines())}

game = Game(
    secrets=faults,
    guesses=PRICES,
    feedback=lambda test, fault: faults[fault][test],
    weights={fault: int(row["cases"]) for fault, row in faults.items()},
    cost=lambda test, result: PRICES[test],
    identify=True,
)
