import re

from hypothesis import given
from hypothesis import strategies as st

from arcuate_plugins.numerics.records import distinct_values, split_records


def test_records_end_at_the_first_of_another_form():
    columns, rest = split_records("<a,1><é b,22><c;3><d,4>", ["<", ",", ">"], "[^<>,;]")
    assert (columns, rest) == (["a\né b\n", "1\n22\n"], "<c;3><d,4>")


@given(st.lists(st.sampled_from(["(a=b)", "(é=a b)", "( a=b)", "(=b)", "(a=b", "a", ")"])))
def test_splitting_agrees_with_a_regular_expression(pieces):
    text = rest = "".join(pieces)
    expected = ["", ""]
    while found := re.match(r"\((?! )([^()=]+)=(?! )([^()=]+)\)", rest):
        expected = [f"{column}{found[at + 1]}\n" for at, column in enumerate(expected)]
        rest = rest[found.end() :]
    assert split_records(text, "(=)", "[^()=]") == (expected, rest)


@given(st.lists(st.text("abé", max_size=4), max_size=200))
def test_values_are_numbered_in_the_order_of_their_first_lines(values):
    seen, positions = distinct_values("".join(f"{value}\n" for value in values))
    assert seen == list(dict.fromkeys(values))
    assert [seen[at] for at in positions] == values
