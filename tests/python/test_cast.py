"""Who is in a scene or a group, against a model that searches every list for every change."""

import gc
import random
import weakref

import pytest

from manimgx import *


def last_of_each(mobjects):
    return list(dict.fromkeys(reversed(mobjects)))[::-1]


def without(mobjects, gone):
    kept = []
    for mobject in mobjects:
        if mobject not in gone:
            kept += [mobject] if gone.isdisjoint(mobject.get_family()) else without(mobject.submobjects, gone)
    return last_of_each(kept)


@pytest.mark.parametrize("seed", range(30))
def test_any_run_of_changes_leaves_the_scene_as_the_model_says(seed):
    chance = random.Random(seed)
    # A mobject holds only earlier ones, so none holds itself.
    mobjects = [Mobject(name=str(index)) for index in range(14)]
    scenes, models, held = [Scene(), Scene()], [[], []], mobjects[-1].submobjects
    allowed = mobjects[:-1]
    for scene in scenes:
        scene.add(*mobjects).clear()
    for _ in range(400):
        which = chance.random() < 0.1
        scene, model, index = scenes[which], models[which], chance.randrange(1, len(mobjects))
        group, earlier, some = mobjects[index], chance.choice(mobjects[:index]), chance.sample(mobjects, 2)
        match chance.randrange(10):
            case 0 | 1:
                models[which] = without(model, set(Group(*some).get_family())) + some
                scene.add(*some)
            case 2:
                models[which] = without(model, set(some))
                scene.remove(*some)
            case 3:
                models[which] = [group, *without(model, {group})]
                scene.bring_to_back(group)
            case 4 if len(group.submobjects) < 3:
                group.add(earlier)
            case 5:
                group.remove(earlier, *group.get_family()[1:2])
            case 6 if len(held) < 3:
                held.append(chance.choice(allowed))
            case 7:
                held, allowed = group.submobjects, mobjects[:index]
                del held[:1]
            case 8 if group in model:
                models[which] = [earlier if each is group else each for each in model if each is not earlier]
                scene.replace(group, earlier)
            case 9 if chance.random() < 0.3:
                assert scene.mobjects == model
    assert [scene.mobjects for scene in scenes] == models


def test_a_replacement_takes_the_place_nearest_the_top():
    old, new, other = Dot(), Square(), Circle()
    deep, shallow = VGroup(old), VGroup(new, other, old)
    scene = Scene().add(VGroup(deep), shallow)
    scene.replace(old, new)
    assert (deep.submobjects, shallow.submobjects) == ([old], [other, new])
    scene.replace(new, third := Star())
    scene.remove(other)
    assert scene.mobjects[1:] == [third]


def test_removing_a_member_of_the_foreground_leaves_its_other_parts_there():
    group, later = VGroup(Dot(), Dot()), Square()
    scene = Scene().add_foreground_mobject(group).remove(group[0]).add(later)
    assert (scene.foreground_mobjects, scene.mobjects) == ([group[1]], [later, group[1]])


def test_a_loop_over_the_scenes_list_can_empty_it():
    scene = Scene().add(Dot(), Dot(), Dot())
    for mobject in scene.mobjects:
        scene.remove(mobject)
    assert scene.mobjects == []


def test_what_has_left_a_scene_is_freed_and_so_is_the_scene():
    scene, gone, kept = Scene(), Dot(), Dot()
    kept.scene = scene
    scene.add(gone, kept).remove(gone)
    scene.wait()
    gone, kept = weakref.ref(gone), weakref.ref(kept)
    assert gone() is None
    del scene
    gc.collect()
    assert kept() is None


def test_a_long_group_holds_each_member_once_in_the_order_given():
    chance, dots = random.Random(1), [Dot() for _ in range(40)]
    group, model = VGroup(), []
    for _ in range(2000):
        some = chance.sample(dots, chance.randrange(1, 3))
        rest = [dot for dot in model if dot not in some]
        match chance.randrange(6):
            case 0:
                group.remove(*some)
                model = rest
            case 1:
                group.add_to_back(*some)
                model = some + rest
            case 2:
                group.submobjects[:] = model = rest + some
            case _:
                group.add(*some)
                model = rest + some
        assert group.get_family()[1:] == model
