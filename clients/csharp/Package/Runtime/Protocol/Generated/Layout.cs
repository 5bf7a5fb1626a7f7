// Written by clients/csharp/generate.py from affray/protocol. Do not edit.
#nullable enable
using System;
using System.Collections.Generic;

namespace Affray.Protocol
{
    internal static class Layout
    {
        public const string Path = "/v1/play";
        public const string BinarySubprotocol = "affray.bin.v1";
        public const string ChangesOffer = "affray.changes.v1";
        public const string LevelsOffer = "affray.levels.v1";
        public const int FrameTag = 2;
        public const int OwnStateTag = 0;
        public const int HasOwnEvents = 1;
        public const int HasSelf = 2;
        public const int HasLeave = 4;
        public const int HasEnter = 8;
        public const int HasUpdate = 16;
        public const int HasEvents = 32;
        public const int Degraded = 64;
        public const int InLevel = 128;
        public const int SelfMove = 32;
        public const int Step = 1;
        public const int Place = 2;
        public const int Yaw = 4;
        public const int Health = 8;
        public const int FirstPart = 16;
        public const int PartCount = 4;
        public const int PositionScale = 100;
        public const int YawScale = 100;
        public const int HandleMask = 131071;
        public const int CollisionScale = 1024;

        public static ServerMessage? ReadServerMessage(int tag, Reader reader) => tag switch
        {
            1 => new Welcome().Read(reader),
            3 => new Content().Read(reader),
            4 => new Error().Read(reader),
            5 => new Pong().Read(reader),
            6 => new Map().Read(reader),
            7 => new ContentChange().Read(reader),
            8 => new CollisionMessage().Read(reader),
            9 => new CollisionGone().Read(reader),
            10 => new TextChange().Read(reader),
            _ => null,
        };

        public static ServerEvent? ReadServerEvent(int tag, Reader reader) => tag switch
        {
            1 => new Result().Read(reader),
            2 => new AttackStarted().Read(reader),
            3 => new CastStarted().Read(reader),
            4 => new Damage().Read(reader),
            5 => new Heal().Read(reader),
            6 => new Death().Read(reader),
            7 => new Respawn().Read(reader),
            8 => new CastEnded().Read(reader),
            9 => new Immune().Read(reader),
            10 => new MotionStarted().Read(reader),
            11 => new MotionStopped().Read(reader),
            12 => new Launch().Read(reader),
            13 => new Impact().Read(reader),
            14 => new AreaShown().Read(reader),
            15 => new AreaGone().Read(reader),
            16 => new PhaseChanged().Read(reader),
            17 => new WaveWarning().Read(reader),
            18 => new TilesChanged().Read(reader),
            19 => new WeatherChanged().Read(reader),
            20 => new EncounterChanged().Read(reader),
            21 => new Avoided().Read(reader),
            22 => new CastReleased().Read(reader),
            23 => new DuelChanged().Read(reader),
            24 => new PartyChanged().Read(reader),
            25 => new Landed().Read(reader),
            26 => new PutBackEvent().Read(reader),
            27 => new DoorChanged().Read(reader),
            28 => new GameMessage().Read(reader),
            29 => new InteractionStarted().Read(reader),
            30 => new InteractionEnded().Read(reader),
            31 => new CapturePointChanged().Read(reader),
            _ => null,
        };

        public static void ReadSelf(int mask, Reader reader, OwnState own)
        {
            if ((mask & 1) != 0) own.X = reader.Fixed();
            if ((mask & 2) != 0) own.Z = reader.Fixed();
            if ((mask & 4) != 0) own.Yaw = reader.Fixed();
            if ((mask & 8) != 0) own.Health = reader.Fixed();
            if ((mask & 16) != 0) own.Mana = reader.Fixed();
        }
    }
}
