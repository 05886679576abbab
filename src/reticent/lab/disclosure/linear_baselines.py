"""The paper's two baselines with designed features. Each gives a scorer of texts."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import FunctionTransformer, Normalizer
from sklearn.svm import LinearSVC

from reticent.disclosure.preprocessing import prepared
from reticent.errors import InputError
from reticent.lab.disclosure.labelled import Post
from reticent.weights import Array

Scorer = Callable[[Sequence[str]], Array]

_WORD = r"[\w']+"  # The usual pattern drops "I".
_ROLES = {
    "nsubj": "agent",
    "dobj": "patient",
    "nsubjpass": "patient",
    "dative": "recipient",
    "neg": "negation",
    "advmod": "manner",
    "npadvmod": "time",
}


def parser() -> Any:
    try:
        import spacy

        return spacy.load("en_core_web_sm", disable=["ner"])
    except (ImportError, OSError):
        raise InputError(
            "DAD needs spaCy's parser. Run: python -m spacy download en_core_web_sm"
        ) from None


def predicates_and_roles(parsed: Any) -> Iterator[str]:
    """Each verb, and who does it to whom, so that "hit me" and "I was hit" share a feature."""
    for verb in (token for token in parsed if token.pos_ == "VERB"):
        predicate = verb.lemma_.lower()
        yield predicate
        for child in verb.children:
            fillers, role = [child], _ROLES.get(child.dep_)
            if child.dep_ in ("agent", "prep"):
                fillers = [token for token in child.children if token.dep_ == "pobj"]
                role = "agent" if child.dep_ == "agent" else child.lower_
            for filler in fillers if role else ():
                word = "i" if filler.lower_ in ("i", "me") else filler.lemma_.lower()
                yield from (f"{predicate}:{role}", f"{role}={word}", f"{predicate}:{role}={word}")


def dad(posts: Sequence[Post]) -> Scorer:
    """Schrading et al. 2015: 1-3-grams as counts and TF-IDF, predicates and roles, in an SVM."""
    nlp = parser()
    parse = FunctionTransformer(lambda texts: list(nlp.pipe(texts)))
    grams = {"preprocessor": prepared, "token_pattern": _WORD, "ngram_range": (1, 3), "min_df": 2}
    features = make_union(
        TfidfVectorizer(**grams, sublinear_tf=True),
        make_pipeline(CountVectorizer(**grams), Normalizer()),
        make_pipeline(parse, TfidfVectorizer(analyzer=predicates_and_roles)),
    )
    return _fitted(make_pipeline(features, LinearSVC(C=0.3, random_state=0)), posts)


def sda(posts: Sequence[Post], stop_words: Sequence[str] | None = None) -> Scorer:
    """Andalibi et al. 2016: TF-IDF of words and of character n-grams in logistic regression."""
    shared = {"preprocessor": lambda text: prepared(text, stop_words), "sublinear_tf": True}
    features = make_union(
        TfidfVectorizer(**shared, token_pattern=_WORD),
        TfidfVectorizer(**shared, analyzer="char", ngram_range=(2, 5), min_df=2),
    )
    return _fitted(make_pipeline(features, LogisticRegression(C=10, max_iter=500)), posts)


def _fitted(model: Any, posts: Sequence[Post]) -> Scorer:
    model.fit([post.text for post in posts], [post.disclosure for post in posts])
    scorer: Scorer = model.decision_function
    return scorer
