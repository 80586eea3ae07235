use host_core::sound::{Mixer, SAMPLE_RATE};
use sdk::abi::{Tone, wave};

const SINE: Tone = Tone {
    wave: wave::SINE,
    hertz: 200.0,
    length: 1.0,
    volume: 1.0,
    ..Tone::DEFAULT
};

fn playing(tones: &[Tone]) -> Mixer {
    let mut mixer = Mixer::default();
    mixer.volume = 1.0;
    render(&mut mixer, 0.01);
    tones.iter().for_each(|&tone| mixer.play(tone));
    mixer
}

fn render(mixer: &mut Mixer, seconds: f32) -> Vec<f32> {
    let mut samples = vec![9.0; (seconds * SAMPLE_RATE as f32) as usize];
    samples
        .chunks_mut(480)
        .for_each(|block| mixer.render(block));
    samples
}

fn hertz(samples: &[f32]) -> f32 {
    samples
        .windows(2)
        .filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0)
        .count() as f32
        * SAMPLE_RATE as f32
        / samples.len() as f32
}

fn peak(samples: &[f32]) -> f32 {
    samples
        .iter()
        .fold(0.0, |peak, sample| sample.abs().max(peak))
}

#[test]
fn each_wave_has_its_pitch_and_its_own_shape() {
    let shapes = [wave::SINE, wave::TRIANGLE, wave::SQUARE, wave::SAW]
        .map(|wave| render(&mut playing(&[Tone { wave, ..SINE }]), 1.0));
    assert!(
        shapes
            .iter()
            .all(|samples| (hertz(samples) - 200.0).abs() <= 1.0)
    );
    let [sine, triangle, square, saw] = shapes.map(|samples| {
        samples.iter().map(|sample| sample.abs()).sum::<f32>()
            / samples.len() as f32
            / peak(&samples)
    });
    assert!(
        square > 0.95
            && (0.6..0.7).contains(&sine)
            && (0.5..0.55).contains(&triangle)
            && (0.5..0.55).contains(&saw)
    );
    let noise = |hertz| {
        render(
            &mut playing(&[Tone {
                wave: wave::NOISE,
                hertz,
                ..SINE
            }]),
            1.0,
        )
    };
    assert!(hertz(&noise(4000.0)) > 10.0 * hertz(&noise(200.0)));
}

#[test]
fn a_slide_a_delay_and_an_envelope_are_heard() {
    let mut mixer = playing(&[Tone {
        slide_to: 800.0,
        delay: 0.5,
        attack: 0.2,
        decay: 0.2,
        sustain: 0.5,
        release: 0.2,
        ..SINE
    }]);
    assert_eq!(peak(&render(&mut mixer, 0.5)), 0.0);
    let parts: Vec<Vec<f32>> = (0..13).map(|_| render(&mut mixer, 0.1)).collect();
    assert!((hertz(&parts[0]) - 214.0).abs() < 15.0 && (hertz(&parts[10]) - 800.0).abs() < 15.0);
    let levels: Vec<u32> = parts
        .iter()
        .map(|part| (peak(part).atanh() * 8.0).round() as u32)
        .collect();
    assert_eq!(levels, [2, 4, 4, 3, 2, 2, 2, 2, 2, 2, 2, 1, 0]);
}

#[test]
fn a_voice_is_replaced_or_stopped_while_others_overlap() {
    let voiced = Tone { voice: 1, ..SINE };
    let mut mixer = playing(&[
        voiced,
        Tone {
            hertz: 500.0,
            delay: 0.2,
            ..voiced
        },
    ]);
    assert!((hertz(&render(&mut mixer, 0.2)) - 200.0).abs() <= 5.0);
    assert!((hertz(&render(&mut mixer, 0.2)) - 500.0).abs() <= 5.0);
    mixer.play(Tone {
        voice: 1,
        ..Tone::DEFAULT
    });
    assert_eq!(peak(&render(&mut mixer, 0.1)[480..]), 0.0);
    assert!(
        peak(&render(&mut playing(&[SINE, SINE]), 0.1))
            > 1.5 * peak(&render(&mut playing(&[voiced, voiced]), 0.1))
    );
}

#[test]
fn nothing_clicks_when_tones_start_end_or_are_cut_off_or_muted() {
    let (mut mixer, mut rng, mut samples) = (playing(&[]), sdk::Rng::new(0), vec![0.0]);
    for _ in 0..400 {
        match rng.range(0..8) {
            0 => mixer.silence(),
            1 => mixer.volume = rng.range(0..2) as f32,
            2 => mixer.play(Tone {
                voice: 1,
                ..Tone::DEFAULT
            }),
            _ => mixer.play(Tone {
                voice: 1,
                length: rng.float() / 20.0,
                release: 0.0,
                sustain: rng.float(),
                ..SINE
            }),
        }
        samples.extend(render(&mut mixer, 0.001 + rng.float() / 50.0));
    }
    // A steady sine of this pitch moves by 0.013 a sample.
    let steepest = peak(
        &samples
            .windows(2)
            .map(|pair| pair[1] - pair[0])
            .collect::<Vec<_>>(),
    );
    assert!(peak(&samples) > 0.4 && steepest < 0.025, "{steepest}");
}

#[test]
fn silence_also_drops_what_is_waiting_and_volume_scales() {
    let mut mixer = playing(&[SINE, Tone { delay: 0.3, ..SINE }]);
    let loud = peak(&render(&mut mixer, 0.1));
    mixer.volume = 0.5;
    assert!((peak(&render(&mut mixer, 0.1)[480..]) / loud - 0.5).abs() < 0.01);
    mixer.silence();
    assert_eq!(peak(&render(&mut mixer, 1.0)[480..]), 0.0);
}

#[test]
fn any_bytes_make_finite_samples_within_range() {
    let mut rng = sdk::Rng::new(0);
    let mut word = || {
        [
            f32::NAN.to_bits(),
            f32::INFINITY.to_bits(),
            0,
            3,
            5,
            1f32.to_bits(),
            rng.bits() as u32,
        ][rng.range(0..7) as usize]
            .to_le_bytes()
    };
    let tones: Vec<Tone> = (0..2000)
        .map(|n| Tone::from_bytes(&(0..n % 14).flat_map(|_| word()).collect::<Vec<_>>()))
        .collect();
    assert!(
        render(&mut playing(&tones), 0.3)
            .iter()
            .all(|sample| sample.abs() <= 1.0)
    );
}
