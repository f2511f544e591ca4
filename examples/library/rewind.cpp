// Runs up, then tries three ways to turn in a jump, each from the same snapshot.
#include <cstdio>

#include <pmsim/formats/scenario_source.hpp>
#include <pmsim/sim/run.hpp>

int main() {
    const char* const text = R"({
        "brushes": [{"mins": [-4096, -4096, -16], "maxs": [4096, 4096, 0]}],
        "player": {"origin": [0, 0, 36.03125]}
    })";
    pmsim::Run run(pmsim::ScenarioSource("floor", text, {}).build());
    run.play(pmsim::Segment{.seconds = 1, .forwardmove = 400});
    pmsim::Snapshot snapshot;
    run.save(snapshot);

    for (const float turn : {0.0F, 1.0F, 2.0F}) {
        run.restore(snapshot);
        pmsim::Command command{.sidemove = -400, .buttons = {pmsim::Button::jump}, .msec = 10, .length_ms = 10};
        do {
            command.view.yaw += turn;
            run.play(command);
        } while (!run.frame().on_ground);
        std::printf("turning %g degrees a frame lands at %.9g units/s\n", turn, pmsim::speed(run.frame()));
    }
}
