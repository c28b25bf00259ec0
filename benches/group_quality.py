"""How well `jev group` recovers a data set's labels, beside scikit-learn on sentence-transformers' embeddings."""

import argparse
import csv
import json
import subprocess
from pathlib import Path

from sklearn.cluster import AgglomerativeClustering, KMeans
from sklearn.metrics import adjusted_mutual_info_score


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jev", type=Path, default=Path("target/release/jev"))
    parser.add_argument("--peers", action="store_true", help="also run the peers, which need sentence-transformers")
    parser.add_argument("data", type=Path, help="a CSV file with the columns text and label")
    arguments = parser.parse_args()
    with arguments.data.open(newline="") as file:
        rows = list(csv.DictReader(file))
    labels = [row["label"] for row in rows]
    count = len(set(labels))

    def jev(*flags: str) -> list[dict[str, str]]:
        command = [arguments.jev, "group", arguments.data, "--text", "text", "--each", *flags]
        lines = subprocess.run(command, check=True, capture_output=True).stdout.splitlines()
        return [json.loads(line) for line in lines]

    def report(name: str, groups: list[str]) -> None:
        print(f"{adjusted_mutual_info_score(labels, groups):.3f} in {len(set(groups)):4} groups: {name}")

    print(f"adjusted mutual information with the {count} labels of {len(rows)} texts")
    report("jev group", [record["group"] for record in jev()])
    report(f"jev group --groups {count}", [record["group"] for record in jev("--groups", str(count))])
    if arguments.peers:
        from sentence_transformers import SentenceTransformer

        vectors = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2").encode([row["text"] for row in rows])
        report(f"k-means, told {count}", list(KMeans(count, random_state=0).fit_predict(vectors)))
        linkage = AgglomerativeClustering(None, metric="cosine", linkage="average", distance_threshold=0.5)
        report("average link at 0.5", list(linkage.fit_predict(vectors)))

    first_labels: dict[str, str] = {}
    agreements = []
    for record in jev("--duplicates"):
        if record["group"] in first_labels:
            agreements.append(record["label"] == first_labels[record["group"]])
        first_labels.setdefault(record["group"], record["label"])
    print(f"--duplicates: {sum(agreements)} of {len(agreements)} repeats have the label of their group's first")


if __name__ == "__main__":
    main()
