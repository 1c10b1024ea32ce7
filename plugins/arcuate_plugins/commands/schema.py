import json


def schema() -> None:
    """Print the JSON Schema of study files, for an editor to complete and check them."""
    import arcuate

    print(json.dumps(arcuate.study_schema(), indent=1))
