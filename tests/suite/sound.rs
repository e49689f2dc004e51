use std::time::Duration;

use twinscape::profile::Allocations;
use twinscape::sound::*;

const RATE: u32 = 1000;

fn steady(level: f32, frames: usize) -> Sound {
    Sound::from_samples(RATE, 1, vec![(level * 32767.0) as i16; frames]).unwrap()
}

/// The left channel in hundredths.
fn heard(mixer: &mut Mixer, frames: usize) -> Vec<i32> {
    let mut block = vec![[9.0; 2]; frames];
    mixer.fill(&mut block);
    block.iter().map(|[left, _]| (left * 100.0).round() as i32).collect()
}

#[test]
fn sounds_add_up_end_repeat_without_a_gap_and_stop() {
    let mut mixer = Mixer::new(RATE);
    let tune = mixer.repeat(&Sound::from_samples(RATE, 1, [3277, 6554, 9830]).unwrap(), 1.0);
    mixer.play(&steady(1.0, 2), 0.5);
    assert_eq!(heard(&mut mixer, 5), [60, 70, 30, 10, 20]);
    mixer.play(&steady(1.0, 1), 3.0);
    assert_eq!(heard(&mut mixer, 2), [100, 10]);
    mixer.stop(tune);
    assert_eq!(heard(&mut mixer, 2), [0, 0]);
}

#[test]
fn a_crossfade_keeps_the_power_and_allocates_nothing() {
    let mut mixer = Mixer::new(RATE);
    let [left, right] = [[i16::MAX, 0], [0, i16::MAX]].map(|frame| Sound::from_samples(RATE, 2, frame).unwrap());
    let mut block = [[0.0; 2]; 200];
    let (allocations, ()) = Allocations::during(|| {
        for (sound, from, to) in [(&left, 1.0, 0.0), (&right, 0.0, 1.0)] {
            let voice = mixer.repeat(sound, from);
            mixer.fade(voice, to, Duration::from_millis(100));
        }
        (0..100).for_each(|_| _ = mixer.play(&left, 0.0));
        mixer.fill(&mut block);
    });
    assert!(block.iter().all(|[left, right]| (left * left + right * right - 1.0).abs() < 1e-3));
    assert!((block[49][0] - block[49][1]).abs() < 1e-3 && block[101] == [0.0, 1.0]);
    assert_eq!(allocations.own, 0);
}

#[test]
fn a_sound_of_another_rate_keeps_its_length() {
    let mut mixer = Mixer::new(2 * RATE);
    mixer.play(&Sound::from_samples(RATE, 1, [0, i16::MAX]).unwrap(), 1.0);
    assert_eq!(heard(&mut mixer, 5), [0, 50, 100, 100, 0]);
}

#[test]
fn wav_files_of_every_depth_sound_alike_and_damaged_ones_are_refused() {
    let wav = |bits_per_sample: u16, sample_format: hound::SampleFormat| {
        let mut bytes = std::io::Cursor::new(Vec::new());
        let spec = hound::WavSpec { channels: 1, sample_rate: RATE, bits_per_sample, sample_format };
        let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
        match sample_format {
            hound::SampleFormat::Float => writer.write_sample(-0.5_f32).unwrap(),
            hound::SampleFormat::Int => writer.write_sample(-1_i32 << (bits_per_sample - 2)).unwrap(),
        }
        writer.finalize().unwrap();
        bytes.into_inner()
    };
    let whole = [8, 16, 24, 32].map(|bits| wav(bits, hound::SampleFormat::Int));
    let mut random = fastrand::Rng::with_seed(1);
    for bytes in whole.into_iter().chain([wav(32, hound::SampleFormat::Float)]) {
        let mut mixer = Mixer::new(RATE);
        mixer.play(&Sound::decode(&bytes).unwrap(), 1.0);
        assert_eq!(heard(&mut mixer, 2), [-50, 0]);
        assert!((0..bytes.len()).all(|cut| Sound::decode(&bytes[..cut]).is_err()));
        for _ in 0..2000 {
            let mut damaged = bytes.clone();
            damaged[random.usize(..bytes.len())] = random.u8(..);
            if let Ok(sound) = Sound::decode(&damaged) {
                mixer.repeat(&sound, f32::NAN);
                assert_eq!(heard(&mut mixer, 3), [0; 3]);
            }
        }
    }
}

#[test]
fn an_ogg_tune_repeats_after_exactly_its_length_with_no_gap_and_no_click() {
    const FRAMES: usize = 60 * 22_050;
    let mut mixer = Mixer::new(22_050);
    mixer.repeat(&Sound::decode(include_bytes!("../../assets/sound/grove_b.ogg")).unwrap(), 1.0);
    let mut frames = vec![[0.0; 2]; FRAMES + 500];
    mixer.fill(&mut frames);
    assert_eq!(frames[..500], frames[FRAMES..]);
    let steps: Vec<f32> =
        frames[FRAMES - 250..FRAMES + 250].windows(2).map(|two| (two[1][0] - two[0][0]).abs()).collect();
    assert!(frames[FRAMES - 1][0].abs() > 0.01 && steps.iter().any(|&step| step > steps[249]));
}

#[test]
fn a_short_ogg_file_keeps_its_length_and_one_that_is_cut_or_vast_is_refused() {
    let bytes = include_bytes!("../../assets/sound/menu_move.ogg");
    assert_eq!(format!("{:?}", Sound::decode(bytes).unwrap()), "Sound(1764 frames at 22050 Hz)");
    assert!((0..bytes.len()).step_by(37).all(|cut| Sound::decode(&bytes[..cut]).is_err()));

    let mut packets = ogg::PacketReader::new(std::io::Cursor::new(bytes));
    let mut vast = Vec::new();
    let mut writer = ogg::PacketWriter::new(&mut vast);
    while let Some(packet) = packets.read_packet().unwrap() {
        let end =
            if packet.last_in_stream() { ogg::PacketWriteEndInfo::EndStream } else { ogg::PacketWriteEndInfo::EndPage };
        writer.write_packet(packet.data.into(), 1, end, 1 << 40).unwrap();
    }
    assert_eq!(Sound::decode(&vast).unwrap_err().limit(), Some(twinscape::Limit::FileBytes));
}
