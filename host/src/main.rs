use std::process::ExitCode;

use clap::Parser;
use host::cli::{Cli, Command};
use host::commands::{self, build, check, config, dev, new, overview, play, replay, run};

fn main() -> ExitCode {
    let Cli {
        command,
        game,
        play: flags,
    } = Cli::parse();
    commands::exit(match (command, game) {
        (None, None) => overview::games(),
        (None, Some(game)) => play::play(&game, flags, None),
        (
            Some(Command::Run {
                game,
                script,
                record,
                config,
            }),
            _,
        ) => run::run(&game, &script, record.as_deref(), &config),
        (
            Some(Command::Replay {
                file,
                verify,
                gif,
                game,
            }),
            _,
        ) => replay::replay(&file, verify, gif.as_deref(), game.as_deref()),
        (Some(Command::Rounds { game }), _) => overview::rounds(&game),
        (Some(Command::Config { game, edit, preset }), _) => {
            config::config(&game, edit, preset.as_deref())
        }
        (Some(Command::Check { game, config }), _) => check::check(&game, &config),
        (Some(Command::New { dir, sdk }), _) => new::new(&dir, sdk.as_deref()),
        (Some(Command::Build { dir, output }), _) => build::build(&dir, output),
        (Some(Command::Dev { dir, play }), _) => dev::dev(&dir, play),
    })
}
