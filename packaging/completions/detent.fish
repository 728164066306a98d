# The words come from --help, so that they are always this version's.
function __detent_options
    detent (commandline -opc | string match -rv '^-' | sed -n 2p) --help 2>/dev/null |
        string match -ra -- '--[a-z-]+'
end
function __detent_commands
    detent --help | sed -nE '/^Subcommands/I,$s/^  ([a-z]+) +/\1\t/p'
end
complete -c detent -f -n 'string match -q -- "-*" (commandline -ct)' -a '(__detent_options)'
complete -c detent -f -n __fish_use_subcommand -a '(__detent_commands)'
complete -c detent -f -n '__fish_seen_subcommand_from poll' -a 'mouse keyboard controller'
