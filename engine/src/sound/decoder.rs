//! Reads a sound file as stereo, a packet at a time, from where it says it starts.

use std::io::{Cursor, ErrorKind};
use std::sync::Arc;

use opus_pure::{MAX_PACKET_SAMPLES, OpusMSDecoder};
use symphonia::core::audio::Channels;
use symphonia::core::codecs::audio::well_known::CODEC_ID_OPUS;
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder};
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::packet::Packet;

use super::downmix::Downmix;
use super::{MOST_HEFT, RATE, SoundError, Stereo, heft, priming};

/// After a jump, this many samples are decoded unheard, since a codec builds on the packets before.
const RUN_IN: u64 = 1 << 14;
/// No codec's packet holds more.
const LONGEST_PACKET: u64 = 1 << 16;

enum Codec {
    Symphonia(Box<dyn AudioDecoder>),
    Opus { decoder: Box<OpusMSDecoder>, gain: f32 },
}

pub struct Decoder {
    reader: Box<dyn FormatReader>,
    track: u32,
    codec: Codec,
    rate: u32,
    heft: usize,
    /// Whether a packet's duration is in samples, as it is in all but Matroska.
    counts_samples: bool,
    /// Samples, over all channels, for each unit of a packet's duration.
    density: f64,
    /// The encoder's priming that is still to be dropped.
    skip: usize,
    interleaved: Vec<f32>,
    /// Why no packet has decoded so far. One bad packet among good ones is only a gap.
    verdict: Result<(), SoundError>,
}

impl Decoder {
    pub fn open(file: Arc<[u8]>) -> Result<Self, SoundError> {
        let source = MediaSourceStream::new(Box::new(Cursor::new(file.clone())), Default::default());
        let reader = symphonia::default::get_probe()
            .probe(&Hint::new(), source, Default::default(), Default::default())
            .map_err(|_| match file.get(..4) {
                Some(b"RF64" | b"RIFX") => SoundError::Codec,
                _ => SoundError::Unknown,
            })?;
        let track = reader.default_track(TrackType::Audio).ok_or(SoundError::Unknown)?;
        let parameters = track.codec_params.as_ref().and_then(|codec| codec.audio()).ok_or(SoundError::Unknown)?;
        let heft = heft::of(parameters);
        if heft > MOST_HEFT {
            return Err(SoundError::TooHeavy);
        }
        let (codec, rate, skip) = if parameters.codec == CODEC_ID_OPUS {
            let (codec, pre_skip) = open_opus(parameters).ok_or(SoundError::Codec)?;
            (codec, RATE, pre_skip)
        } else {
            let codecs = symphonia::default::get_codecs();
            let codec = codecs.make_audio_decoder(parameters, &Default::default()).map_err(|_| SoundError::Codec)?;
            let rate = codec.codec_params().sample_rate.ok_or(SoundError::Unknown)?;
            (Codec::Symphonia(codec), rate, 0)
        };
        if !(1_000..=768_000).contains(&rate) {
            return Err(SoundError::Rate(rate));
        }
        let skip = priming::of_mp4(&file).unwrap_or(skip);
        let unit = track.time_base.map_or(0.0, |base| f64::from(base.numer.get()) / f64::from(base.denom.get()));
        let density = unit * f64::from(rate) * parameters.channels.as_ref().map_or(1, Channels::count) as f64;
        let counts_samples = track.time_base.is_some_and(|base| (base.numer.get(), base.denom.get()) == (1, rate));
        let (track, interleaved) = (track.id, Vec::new());
        Ok(Self { track, reader, codec, rate, heft, counts_samples, density, skip, interleaved, verdict: Ok(()) })
    }

    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// How many sounds at once this one counts as.
    pub fn heft(&self) -> usize {
        self.heft
    }

    /// Goes on by `most` samples or somewhat fewer, trusting the packets' durations, and says by how many.
    pub fn jump(&mut self, most: u64) -> u64 {
        let mut passed = 0;
        // The first packets are trimmed, each container in its own way.
        let is_under_way = self.skip == 0 && !self.interleaved.is_empty();
        while self.counts_samples && is_under_way && most > LONGEST_PACKET + RUN_IN && passed < most - LONGEST_PACKET {
            let Ok(Some(packet)) = self.next_packet() else { break };
            passed += packet.dur.get().min(LONGEST_PACKET);
            if passed + LONGEST_PACKET + RUN_IN > most {
                _ = self.decode(&packet);
            }
        }
        passed
    }

    fn next_packet(&mut self) -> Result<Option<Packet>, SoundError> {
        loop {
            match self.reader.next_packet() {
                Ok(Some(packet)) if packet.track_id == self.track => return Ok(Some(packet)),
                Ok(Some(_)) => {}
                Ok(None) | Err(Error::ResetRequired) => return Ok(None),
                // Recorders that stream leave a length in the header that the file never reaches.
                Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => return Ok(None),
                Err(error) => return Err(SoundError::Damaged(error.to_string())),
            }
        }
    }

    /// How many samples the packets say that they hold, over all channels. None is decoded.
    pub fn stated_samples(mut self) -> u64 {
        let durations = std::iter::from_fn(|| self.next_packet().ok()?).map(|packet| packet.dur.get() as f64);
        (durations.sum::<f64>() * self.density) as u64
    }

    /// How many samples the latest packet held, over all channels.
    pub fn packet_samples(&self) -> u64 {
        self.interleaved.len() as u64
    }

    /// Appends the next packet's samples. `false` at the end.
    pub fn read(&mut self, samples: &mut Vec<Stereo>) -> Result<bool, SoundError> {
        let Some(packet) = self.next_packet()? else { return self.verdict.clone().map(|()| false) };
        let before = samples.len();
        match self.decode(&packet) {
            Ok(downmix) => {
                downmix.apply(&self.interleaved, samples);
                self.verdict = Ok(());
            }
            Err(error) if self.interleaved.is_empty() => self.verdict = Err(SoundError::Damaged(error)),
            Err(_) => {}
        }
        let skipped = self.skip.min(samples.len() - before);
        samples.drain(before..before + skipped);
        self.skip -= skipped;
        Ok(true)
    }

    /// Leaves the packet's samples in `interleaved`, and says how to make them stereo.
    fn decode(&mut self, packet: &Packet) -> Result<Downmix, String> {
        match &mut self.codec {
            Codec::Symphonia(decoder) => {
                let decoded = decoder.decode(packet).map_err(|error| error.to_string())?;
                decoded.copy_to_vec_interleaved(&mut self.interleaved);
                Ok(Downmix::of(decoded.spec().channels()))
            }
            Codec::Opus { decoder, gain } => {
                let channels = decoder.channels();
                let mut block = vec![0.0; MAX_PACKET_SAMPLES * channels];
                let count = decoder.decode(&packet.data, MAX_PACKET_SAMPLES, &mut block).map_err(|e| e.to_string())?;
                block.truncate(count.saturating_sub(packet.trim_end.get() as usize) * channels);
                block.iter_mut().for_each(|sample| *sample *= *gain);
                self.interleaved = block;
                Ok(Downmix::of_opus(channels))
            }
        }
    }
}

/// The codec and its pre-skip, from the identification header (RFC 7845, section 5.1).
fn open_opus(parameters: &AudioCodecParameters) -> Option<(Codec, usize)> {
    let head = parameters.extra_data.as_deref()?.first_chunk::<19>()?;
    let decoder = Box::new(OpusMSDecoder::new(RATE as i32, head[9].into(), head[18]).ok()?);
    let decibels = f32::from(i16::from_le_bytes([head[16], head[17]])) / 256.0;
    let pre_skip = u16::from_le_bytes([head[10], head[11]]);
    Some((Codec::Opus { decoder, gain: libm::exp10f(decibels / 20.0) }, pre_skip.into()))
}
