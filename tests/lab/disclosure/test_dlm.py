import random

import pytest
import torch

import reticent
from reticent.lab import training
from reticent.lab.disclosure import dlm
from reticent.lab.disclosure.awd_lstm import PRESETS, Classifier, Encoder, LanguageModel, Preset
from reticent.lab.disclosure.labelled import read_labelled
from reticent.lab.disclosure.language_stages import Pretrained, language_stage

TINY = Preset(24, 32, 3, 300)


def sentences(*words):
    draw = random.Random(0)
    return [f"the {draw.choice(words)} sat on the mat and then it slept" for _ in range(500)]


def test_the_papers_preset_has_its_sizes_and_learns():
    torch.manual_seed(0)
    encoder = Encoder(PRESETS["paper"], 12)
    sizes = [(layer.input_size, layer.hidden_size) for layer in encoder.layers]
    assert sizes == [(400, 1150), (1150, 1150), (1150, 400)]
    model, ids = LanguageModel(encoder, 2, torch.ones(12)), torch.tensor([[3, 4, 3, 4, 3, 4]] * 2)
    optimiser, losses = torch.optim.AdamW(model.parameters(), 1e-3, fused=True), []
    for _ in range(6):
        loss = model(ids[:, :-1], ids[:, 1:])[0]
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        losses.append(loss.item())
    assert losses[-1] < 0.6 * losses[0]


def test_dropconnect_drops_recurrent_weights_for_one_pass_only():
    torch.manual_seed(0)
    encoder = Encoder(TINY, 20)
    weights = encoder.layers[1].weight_hh_l0
    before = weights.detach().clone()
    encoder(torch.randint(20, (16, 9)))[0].sum().backward()
    assert (weights.grad == 0).float().mean() == pytest.approx(0.2, abs=0.03)
    assert torch.equal(weights, before)
    ids = torch.randint(20, (1, 9))
    assert torch.equal(encoder.eval()(ids)[1], encoder(ids)[1])


def test_the_decoder_is_the_embedding():
    model = LanguageModel(Encoder(TINY, 20), 1, torch.ones(20))
    surprise, penalty = model(torch.tensor([[3, 4]]), torch.tensor([[4, 5]]))
    surprise.backward()
    assert model.encoder.embedding.weight.grad[19].abs().sum() > 0  # Never read, only predicted.
    assert penalty > 0


def test_new_words_start_at_the_mean():
    encoder = Encoder(TINY, 5)
    known = encoder.embedding.weight.detach().clone()
    encoder.extend(7)
    assert torch.equal(encoder.embedding.weight[:5], known)
    assert torch.allclose(encoder.embedding.weight[6], known.mean(0))


def test_padding_does_not_change_a_score():
    network = Classifier(Encoder(TINY, 20)).eval()
    together = network(torch.tensor([[2, 5, 6, 0, 0], [2, 7, 8, 9, 10]]))
    assert torch.allclose(together[0], network(torch.tensor([[2, 5, 6]]))[0], atol=1e-5)


def test_rates_and_unfreezing():
    network = Classifier(Encoder(TINY, 20))
    rates = [group["lr"] for group in dlm.discriminative(network.groups())]
    assert rates == pytest.approx([0.01 / 2.6**depth for depth in range(5)])
    dlm.unfreeze(network.groups(), 2)
    assert [layer.weight_ih_l0.requires_grad for layer in network.encoder.layers] == [
        False,
        False,
        True,
    ]
    shares = [training.slanted_triangle(step, 100) for step in (0, 5, 10, 55, 100)]
    assert shares == pytest.approx([1 / 32, 33 / 64, 1, 33 / 64, 1 / 32])


def test_an_interrupted_stage_ends_as_an_unbroken_one(tmp_path, monkeypatch):
    def run(folder):
        model = Pretrained(TINY)
        language_stage(model, "general", sentences("cat", "dog"), 9000, tmp_path / folder)
        return model.encoder.state_dict()

    whole, steps, rate = run("whole"), [], training.slanted_triangle

    def interrupting(step, total):
        steps.append(step)
        if len(steps) == 5:
            raise KeyboardInterrupt
        return rate(step, total)

    monkeypatch.setattr(training, "SECONDS_BETWEEN_SAVES", 0)
    monkeypatch.setattr(training, "slanted_triangle", interrupting)
    with pytest.raises(KeyboardInterrupt):
        run("broken")
    resumed = run("broken")
    assert steps == [0, 1, 2, 3, 4, 4, 5, 6, 7]
    assert all(torch.equal(whole[name], resumed[name]) for name in whole)


def test_a_checkpoint_of_other_text_is_not_resumed(tmp_path):
    for word in ("cat", "dog"):
        language_stage(Pretrained(TINY), "general", sentences(word), 1200, tmp_path)
    assert len(list((tmp_path / "stages").iterdir())) == 2


def test_too_little_text_is_refused(tmp_path):
    with pytest.raises(reticent.InputError, match="Give it more"):
        language_stage(Pretrained(TINY), "medium", ["too short"], 1200, tmp_path)


@pytest.mark.parametrize("paper_preprocessing", [False, True])
def test_three_stages_make_a_model_that_check_uses(tmp_path, labelled_file, paper_preprocessing):
    texts = sentences("cat", "dog"), sentences("lol", "omg")
    recipe = dlm.Recipe(TINY, *texts, 60_000, 3000, 20, paper_preprocessing)
    model = dlm.pretrain(recipe, tmp_path)
    assert model.words.index("lol") > model.words.index("cat")
    assert model.perplexities["general"] < 6
    dlm.train_dlm(recipe, read_labelled(labelled_file), tmp_path, tmp_path / "disclosure.onnx")
    told = reticent.check("My boss assaulted me at home", models=tmp_path)
    assert told.disclosure.kind == "disclosure"
    assert "disclosure" in [finding.kind for finding in told.findings]
    assert (
        reticent.check("A boss baked bread at home", models=tmp_path).disclosure.probability < 0.5
    )
